import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { AuditModule } from '../audit/audit.module.js';
import { Directory } from './directory.service.js';
import { HostFanOut } from './host-fan-out.service.js';
import { HostGenerations } from './host-generations.service.js';
import { HostLinks } from './host-links.service.js';
import { HostSnapshots } from './host-snapshots.repository.js';
import { HostGateway } from './host.gateway.js';
import { MarkRecords } from './marks.repository.js';
import { Marks } from './marks.service.js';

@Module({
  imports: [AccessModule, AuditModule],
  providers: [
    HostFanOut,
    Directory,
    HostGateway,
    HostGenerations,
    HostLinks,
    HostSnapshots,
    MarkRecords,
    Marks,
  ],
  exports: [HostFanOut, Directory, HostGenerations, HostLinks, Marks],
})
export class FleetModule {}
