import { Module } from '@nestjs/common';
import { ConductorModule } from '../conductor/conductor.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { Messenger } from './messenger.service.js';

@Module({ imports: [ConductorModule, FleetModule], providers: [Messenger], exports: [Messenger] })
export class MessengerModule {}
