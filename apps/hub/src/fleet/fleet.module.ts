import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { Directory } from './directory.service.js';
import { HostLinks } from './host-links.service.js';
import { HostSnapshots } from './host-snapshots.repository.js';
import { HostGateway } from './host.gateway.js';
import { Marks } from './marks.service.js';

@Module({
  imports: [AccessModule],
  providers: [Directory, HostGateway, HostLinks, HostSnapshots, Marks],
  exports: [Directory, HostLinks, Marks],
})
export class FleetModule {}
