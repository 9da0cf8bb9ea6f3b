import { Module } from '@nestjs/common';
import { FleetModule } from '../fleet/fleet.module.js';
import { Messenger } from './messenger.service.js';

@Module({ imports: [FleetModule], providers: [Messenger], exports: [Messenger] })
export class MessengerModule {}
