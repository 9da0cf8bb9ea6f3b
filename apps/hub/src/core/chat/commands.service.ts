import { Injectable } from '@nestjs/common';
import type { Decision, RequestDecision } from '#protocol';
import { Conductor } from '../conductor/conductor.service.js';
import { Conversations } from '../conversations/conversations.service.js';
import { Rows } from '../conversations/rows.service.js';
import { Targets } from '../conversations/targets.service.js';
import type { ChatScope, Command } from '../messenger/command.js';
import { Grammar } from '../messenger/grammar.js';
import { chatOf, Outbox } from '../notify/outbox.service.js';
import { Announcements } from './announcements.service.js';
import { Confirmations } from './confirmations.service.js';
import type { Exchange } from './exchange.js';
import { Relays } from './relays.service.js';

/** Runs a command in its chat. */
@Injectable()
export class Commands {
  constructor(
    private readonly conductor: Conductor,
    private readonly grammar: Grammar,
    private readonly conversations: Conversations,
    private readonly targets: Targets,
    private readonly rows: Rows,
    private readonly confirmations: Confirmations,
    private readonly announcements: Announcements,
    private readonly relays: Relays,
    private readonly outbox: Outbox,
  ) {}

  async run(exchange: Exchange, command: Command): Promise<string> {
    const chat = this.scopeOf(exchange);
    const reply = await command.run(chat, command.input);
    if (typeof reply === 'string') return reply;
    chat.shown.more = reply.more;
    return reply.text;
  }

  decide(exchange: Exchange, decision: Decision): Promise<string> {
    return decision.kind === 'confirm' || decision.kind === 'cancel'
      ? this.confirmations.decide(exchange, decision)
      : this.run(exchange, this.grammar.commandFor(decision as RequestDecision));
  }

  private scopeOf(exchange: Exchange): ChatScope {
    const { caller, voice, left } = exchange;
    const { conversations, rows } = this;
    return {
      caller,
      voice,
      exchange,
      verbs: this.grammar.verbs,
      shown: conversations.shown(caller),
      get pointer() {
        return conversations.of(caller).pointer;
      },
      get rowCount() {
        return rows.last(caller).length;
      },
      carryOut: (intent, input) => this.conductor.carryOut(caller, intent, input, left),
      session: (reference) => this.targets.readable(caller, reference),
      offer: (proposal) => this.confirmations.offer(exchange, proposal),
      follow: (proposal) => this.confirmations.follow(exchange, proposal),
      announce: (request, chars) => this.announcements.show(caller, voice, request, chars),
      requestOf: (session) => this.announcements.about(exchange, session),
      sendPicture: (draw) => this.relays.sendPicture(caller, draw),
      tellLater: (notice) => this.outbox.add(chatOf(caller), notice),
    };
  }
}
