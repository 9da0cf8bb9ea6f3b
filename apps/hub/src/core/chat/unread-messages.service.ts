import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { hasRole } from '../access/caller.js';
import { Conversations } from '../conversations/conversations.service.js';
import { INVITES_YES, type Reply } from '../conversations/reply.js';
import { Targets } from '../conversations/targets.service.js';
import { parseDecision } from '../gate/decision.js';
import { isTarget, wordsOf } from '../messenger/arguments.js';
import { offerToSend } from '../messenger/command.js';
import { Grammar } from '../messenger/grammar.js';
import { Messenger } from '../messenger/messenger.service.js';
import { Commands } from './commands.service.js';
import type { Exchange } from './exchange.js';

/** A longer message is a sentence, and is never repeated as a suggestion. */
const MOST_SUGGESTED_CHARS = 200;

/** With no model, a message that is no command is either a mistyped one or meant for a session. */
@Injectable()
export class UnreadMessages {
  constructor(
    private readonly grammar: Grammar,
    private readonly messenger: Messenger,
    private readonly commands: Commands,
    private readonly targets: Targets,
    private readonly conversations: Conversations,
  ) {}

  async replyTo(exchange: Exchange): Promise<Reply> {
    const { caller, voice, words, quote } = exchange;
    // A stranger's lines under a copy of the bot's message must not take the place of a proposal.
    if (quote?.isDelimited === false) throw new Refusal('quote-unclear');
    const line =
      words.length <= MOST_SUGGESTED_CHARS &&
      !/[\n`]/.test(words) &&
      this.grammar.respellings(words).find((each) => this.isLikely(exchange, each));
    // The line is no choice, since one tap must not approve what the person never quite wrote.
    if (line) return [INVITES_YES, voice.say('did-you-mean', { line }), ...this.hold(exchange)];

    const command = this.messenger.commandForWords(caller, words);
    const hasTarget =
      command.input.session ?? caller.quoted ?? this.conversations.of(caller).pointer;
    if (!hasTarget || !hasRole(caller.person, 'operator')) throw new Refusal('not-understood');
    return this.commands.run(exchange, command);
  }

  /** It offers to send the message as it is, if there is a session to send it to. */
  hold(exchange: Exchange): Reply {
    const { caller } = exchange;
    const session = this.targets.currentIfAny(caller);
    if (session) exchange.hosts.add(session.host);
    return offerToSend({ ...exchange, memory: this.conversations.memoryOf(caller) }, session);
  }

  /** Where the words could be meant for a session, only a line that is a command in every part counts. */
  private isLikely({ caller, gate }: Exchange, line: string): boolean {
    if (parseDecision(line, gate)) return true;
    const command = this.messenger.parse(caller, line);
    const session = command?.input.session as string | undefined;
    if (!command || (session && !this.messenger.isSession(caller, session))) return false;
    const [verb = '', ...rest] = wordsOf(line);
    if (!this.targets.currentIfAny(caller) || isTarget(rest[0] ?? '')) return true;
    return rest.length <= (this.grammar.verbOf(verb)?.takesText ? 0 : 1);
  }
}
