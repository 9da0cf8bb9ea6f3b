import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { Session } from '#protocol';
import { oneLine, snippet } from '#text';
import { People } from '../access/people.repository.js';
import { INVITES_YES, type Reply } from '../conversations/reply.js';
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

/** The model reads what the grammar could not, and its lines go through the same grammar. */
@Injectable()
export class RoutedExchanges {
  constructor(
    private readonly messenger: Messenger,
    private readonly commands: Commands,
    private readonly rows: Rows,
    private readonly targets: Targets,
    private readonly people: People,
  ) {}

  async replyTo(exchange: Exchange): Promise<Reply> {
    const routing = await this.messenger.route(exchange.caller, exchange.words);
    // The person's access may have changed while the model took its time.
    const person = this.people.byId(exchange.caller.person.id);
    if (!person) throw new Refusal('access-lost');
    return this.follow({ ...exchange, caller: { ...exchange.caller, person } }, routing);
  }

  private async follow(exchange: Exchange, { lines, candidates, remark }: Routing): Promise<Reply> {
    const { caller, voice, words, out } = exchange;
    const parsed = lines.slice(0, MOST_COMMANDS).flatMap((line) => {
      const command = this.messenger.parseModelLine(caller, line);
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
      // A proposal ends the exchange, so that the model can put nothing between it and the "yes".
      if (index === commands.length - 1 || command.effect === 'proposal') return reply;
      out.write(reply);
    }

    const sessions =
      unsure.length > 0 ? unsure.slice(0, MOST_CANDIDATES) : this.visible(exchange, candidates);
    if (sessions.length > 0) {
      this.rows.note(caller, sessions);
      for (const { host } of sessions) exchange.hosts.add(host);
      return [INVITES_YES, voice.say('which-session'), ...listRows(voice, sessions, 1)];
    }
    if (lines.length > 0 || !remark.trim()) return [INVITES_YES, voice.say('not-routed')];
    // One labelled line with no marks or brackets cannot pass for a proposal, a result or a quote.
    const plain = snippet(remark.replace(/[`>[\]“”"*#]/g, ' '), 240);
    this.commands.noteAnyHost(exchange);
    return [INVITES_YES, voice.say('messenger-says', { remark: plain })];
  }

  /** The line is the model's, so it is never a choice that one tap would run. */
  private suggest(exchange: Exchange, command: Command, line: string): Reply {
    const { caller, voice } = exchange;
    this.commands.noteAnyHost(exchange);
    if (command.input.session) this.targets.readable(caller, command.input.session as string);
    const key = command.intent?.route?.startsWith('DELETE') ? 'say-to-remove' : 'say-to-change';
    // With no backtick of its own, the line cannot leave its code span and pass for the hub's words.
    return [INVITES_YES, voice.say(key, { line: line.replaceAll('`', "'") })];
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
