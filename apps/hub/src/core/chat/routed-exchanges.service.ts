import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Session } from '#protocol';
import { oneLine, snippet } from '#text';
import { People } from '../access/people.repository.js';
import { Conversations } from '../conversations/conversations.service.js';
import { Rows } from '../conversations/rows.service.js';
import { Targets } from '../conversations/targets.service.js';
import type { Command } from '../messenger/command.js';
import { Messenger } from '../messenger/messenger.service.js';
import type { Routing } from '../messenger/model/router.js';
import { Commands } from './commands.service.js';
import type { Exchange } from './exchange.js';
import { listRows } from '../messenger/session-rows.js';

const MOST_COMMANDS = 3;
const MOST_CANDIDATES = 8;

/** An exchange that the grammar could not read. What the model makes of it goes through the same grammar. */
@Injectable()
export class RoutedExchanges {
  constructor(
    private readonly messenger: Messenger,
    private readonly commands: Commands,
    private readonly conversations: Conversations,
    private readonly rows: Rows,
    private readonly targets: Targets,
    private readonly people: People,
  ) {}

  async answer(exchange: Exchange): Promise<string> {
    const routing = await this.messenger.route(exchange.caller, exchange.words);
    // The person's access may have changed while the model took its time.
    const person = this.people.byId(exchange.caller.person.id);
    if (!person) throw new Refusal('access-lost');
    return this.follow({ ...exchange, caller: { ...exchange.caller, person } }, routing);
  }

  private async follow(
    exchange: Exchange,
    { lines, candidates, remark }: Routing,
  ): Promise<string> {
    const { caller, voice, words, out } = exchange;
    const parsed = lines.slice(0, MOST_COMMANDS).flatMap((line) => {
      const command = this.messenger.parse(caller, line, true);
      return command ? { line, command } : [];
    });
    const { commands, unsure } = this.messenger.pin(
      caller,
      words,
      parsed.map(({ command }) => command),
    );
    const did = lines[0] ?? (candidates.length > 0 ? 'choose' : oneLine(remark));
    this.messenger.remember(caller, words, unsure.length > 0 ? 'choose' : did);
    for (const [index, command] of commands.entries()) {
      // Such a command is its own confirmation, so it runs only if the person certainly wrote it.
      if (command.effect === 'immediate')
        return this.suggest(exchange, command, parsed[index]!.line);
      const reply = await this.commands.run(exchange, command);
      // A proposal ends the exchange, so that the model can put nothing between it and the answer.
      if (index === commands.length - 1 || command.effect === 'proposal') return reply;
      out.write(reply);
    }

    // The model has asked something, so a "yes" may now be meant for that.
    this.conversations.update(caller, { contested: true });
    const sessions =
      unsure.length > 0 ? unsure.slice(0, MOST_CANDIDATES) : this.visible(exchange, candidates);
    if (sessions.length > 0) {
      this.rows.note(caller, sessions);
      return `${voice.say('which-session')}\n${listRows(voice, sessions, 1)}`;
    }
    if (lines.length > 0 || !remark.trim()) throw new Refusal('not-routed');
    // One labelled line with no marks or brackets cannot pass for a proposal, a result or a quote.
    return voice.say('messenger-says', {
      remark: snippet(remark.replace(/[`>[\]“”"*#]/g, ' '), 240),
    });
  }

  private suggest({ caller, voice }: Exchange, command: Command, line: string): string {
    if (command.input.session) this.targets.readable(caller, command.input.session as string);
    // A "yes" may now be meant for this, and not for the proposal on offer.
    this.conversations.update(caller, { contested: true });
    const isRemoval = command.intent?.route?.startsWith('DELETE');
    // With no backtick of its own, the line cannot leave its code span and pass for the hub's words.
    return voice.say(isRemoval ? 'say-to-remove' : 'say-to-change', {
      line: line.replaceAll('`', "'"),
    });
  }

  private visible({ caller }: Exchange, references: string[]): Session[] {
    const sessions = references.slice(0, MOST_CANDIDATES).flatMap((reference) => {
      try {
        return [this.targets.readable(caller, reference)];
      } catch {
        return [];
      }
    });
    return [...new Set(sessions)];
  }
}
