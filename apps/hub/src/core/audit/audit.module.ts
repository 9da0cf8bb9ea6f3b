import { Module } from '@nestjs/common';
import { Audit } from './audit.repository.js';

@Module({ providers: [Audit], exports: [Audit] })
export class AuditModule {}
