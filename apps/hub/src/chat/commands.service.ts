import { Injectable } from '@nestjs/common';
import type { Intent, IntentKind, IntentResult, Proposal } from '#protocol';
import { Conductor } from '../conductor/conductor.service.js';
import { Conversations } from '../conductor/conversations.service.js';
import type { Command } from '../messenger/verb.js';
import { Confirmations } from './confirmations.service.js';
import { helpReply } from './replies/help.js';
import { listReply } from './replies/list.js';
import { pendingReply } from './replies/pending.js';
import type { Reply } from './replies/reply.js';
import { excerptReply, messagesReply, statusReply, useReply } from './replies/session.js';
import type { Turn } from './turn.js';

/** Has the conductor carry out a command, and puts the result into words. */
@Injectable()
export class Commands {
  private readonly offer = (turn: Turn, proposal: Proposal): string =>
    this.confirmations.offer(turn, proposal);

  private readonly replies: { [Kind in IntentKind]: Reply<Kind> } = {
    list: listReply,
    use: useReply,
    status: statusReply,
    read: messagesReply,
    excerpt: excerptReply,
    pending: pendingReply,
    send: this.offer,
  };

  constructor(
    private readonly conductor: Conductor,
    private readonly conversations: Conversations,
    private readonly confirmations: Confirmations,
  ) {}

  async run(turn: Turn, command: Command): Promise<string> {
    if (command.kind === 'help') return helpReply(turn);
    const intent = command.kind === 'more' ? this.conversations.shown(turn.caller).more : command;
    return intent ? this.carryOut(turn, intent) : turn.voice.say('nothing-more');
  }

  private async carryOut<Kind extends IntentKind>(
    turn: Turn,
    intent: Intent<Kind> & { kind: Kind },
  ): Promise<string> {
    const kind: Kind = intent.kind;
    const result: IntentResult<Kind> = await this.conductor.carryOut<Kind>(turn.caller, intent);
    const reply = this.replies[kind](turn, result, intent);
    if (typeof reply === 'string') return reply;
    this.conversations.shown(turn.caller).more = reply.more;
    return reply.text;
  }
}
