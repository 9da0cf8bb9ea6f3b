import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { ConversationsModule } from '../conversations/conversations.module.js';
import { Gate } from './gate.service.js';
import { ImChats } from './im-chats.repository.js';
import { MessageRateLimiter } from './message-rate-limiter.service.js';
import { SentMessages } from './sent-messages.service.js';

@Module({
  imports: [AccessModule, ConversationsModule],
  providers: [Gate, ImChats, MessageRateLimiter, SentMessages],
  exports: [Gate, ImChats, SentMessages],
})
export class GateModule {}
