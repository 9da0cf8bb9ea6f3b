import { Module } from '@nestjs/common';
import { AuditModule } from '../audit/audit.module.js';
import { AccessEvents } from './access.events.js';
import { AuthRateLimiter } from './auth-rate-limiter.service.js';
import { HostRecords } from './hosts.repository.js';
import { Links } from './links.service.js';
import { People } from './people.repository.js';
import { Tokens } from './tokens.repository.js';
import { TokenService } from './tokens.service.js';

const shared = [AccessEvents, AuthRateLimiter, HostRecords, Links, People, Tokens, TokenService];

@Module({ imports: [AuditModule], providers: shared, exports: shared })
export class AccessModule {}
