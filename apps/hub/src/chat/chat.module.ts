import { Module } from '@nestjs/common';
import { AccessModule } from '../access/access.module.js';
import { ConductorModule } from '../conductor/conductor.module.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { MessengerModule } from '../messenger/messenger.module.js';
import { NotifyModule } from '../notify/notify.module.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { AgentProposals } from './agent-proposals.service.js';
import { Announcements } from './announcements.service.js';
import { ChatLog } from './chat-log.service.js';
import { Commands } from './commands.service.js';
import { Confirmations } from './confirmations.service.js';
import { ConsultReplies } from './consult-replies.service.js';
import { Delivery } from './delivery.service.js';
import { Gate } from './gate.service.js';
import { ImChats } from './im-chats.repository.js';
import { Relays } from './relays.service.js';
import { RoutedTurns } from './routed-turns.service.js';
import { SentMessages } from './sent-messages.service.js';
import { Translations } from './translations.service.js';
import { TurnLimit } from './turn-limit.service.js';
import { Turns } from './turns.service.js';
import { Voices } from './voices.service.js';

@Module({
  imports: [
    AccessModule,
    ConductorModule,
    FleetModule,
    MessengerModule,
    NotifyModule,
    ProposalsModule,
  ],
  providers: [
    AgentProposals,
    Announcements,
    ChatLog,
    Commands,
    Confirmations,
    ConsultReplies,
    Delivery,
    Gate,
    ImChats,
    Relays,
    RoutedTurns,
    SentMessages,
    Translations,
    TurnLimit,
    Turns,
    Voices,
  ],
  exports: [ChatLog, Delivery, Relays, Turns],
})
export class ChatModule {}
