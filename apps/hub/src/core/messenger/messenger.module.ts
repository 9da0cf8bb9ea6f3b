import { Module } from '@nestjs/common';
import { ConversationsModule } from '../conversations/conversations.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { Messenger } from './messenger.service.js';

@Module({
  imports: [ConversationsModule, FleetModule],
  providers: [Messenger],
  exports: [Messenger],
})
export class MessengerModule {}
