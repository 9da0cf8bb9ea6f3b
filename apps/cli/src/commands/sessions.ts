import { writeFileSync } from 'node:fs';
import { Option, type Command } from 'commander';
import type { SessionFilter } from '#features/sessions';
import { LIMITS, STATUSES, type MessagePage, type PaneScreen, type Session } from '#protocol';
import { quoted } from '#text';
import { describeSession } from '#wording';
import { connect, connectForRows, route } from '../hub.js';
import { dataCommand, wholeNumber, type JsonOption } from '../options.js';
import { show, voice } from '../output.js';
import { sessionTable } from '../session-table.js';
import { describeMessages, wholeMessage } from '../transcript.js';

interface ReadOptions extends JsonOption {
  last: number;
  before?: string;
  message?: string;
  follow?: boolean;
}

export function sessionCommands(program: Command): void {
  dataCommand(program, 'list', 'sessions on every host, what needs a person first')
    .alias('ls')
    .option('--all', 'add hidden sessions, headless runs, and ended sessions of any age')
    .option('--mine', 'only on hosts that you own')
    .option('--owner <person>', "only on this person's hosts")
    .option('--host <name>', 'only on this host')
    .option('--agent <name>', 'only this agent')
    .addOption(new Option('--status <status>', 'only with this status').choices(STATUSES))
    .option('--project <name>', "only where the directory's name contains this")
    .option(
      '-w, --watch',
      'keep it up to date; with --json, print the list on one line at each change',
    )
    .action(
      async ({ json, watch, ...filter }: JsonOption & SessionFilter & { watch?: boolean }) => {
        if (watch) return (await import('../watch-list.js')).watchList(connect(), filter, { json });
        const sessions = await (json ? connect() : connectForRows()).get<Session[]>(
          'sessions',
          filter,
        );
        const none = Object.keys(filter).length > 0 ? 'list-no-match' : 'list-empty';
        await show({ json }, sessions, () =>
          sessions.length > 0
            ? sessionTable(sessions, 'numbered')
            : voice.say(none).replace('list all', 'list --all'),
        );
      },
    );

  dataCommand(
    program,
    'status <session>',
    "a session's task, current tool and latest reply",
  ).action(async (reference: string, options: JsonOption) => {
    const session = await connect().get<Session>(route`sessions/${reference}`);
    const { handle, reply } = session;
    const latest = reply ? ['', voice.say('reply-from', { handle }), quoted(reply)] : [];
    if (reply?.endsWith('…')) latest.push(voice.say('reply-whole', { handle }));
    await show(options, session, () => [...describeSession(voice, session), ...latest].join('\n'));
  });

  dataCommand(program, 'read <session>', "a session's last messages, oldest first")
    .option('--last <count>', 'how many', wholeNumber(1, LIMITS.pageMessages), 20)
    .option('--before <message>', 'the messages before the one with this id')
    .option('--message <id>', 'only this message, uncut')
    .option('-f, --follow', 'keep printing messages as they come; with --json, one to a line')
    .action(read);

  dataCommand(program, 'screen <session>', "a worker's pane")
    .option('--png <file>', 'save it as a picture')
    .action(async (reference: string, options: JsonOption & { png?: string }) => {
      if (options.png) {
        writeFileSync(options.png, await connect().bytes(route`sessions/${reference}/screen.png`));
        return show(options, { path: options.png }, () => `Saved ${options.png}.`);
      }
      const screen = await connect().get<PaneScreen>(route`sessions/${reference}/screen`);
      await show(options, screen, () => screen.text);
    });
}

async function read(reference: string, options: ReadOptions): Promise<void> {
  const hub = connect();
  const session = await hub.get<Session>(route`sessions/${reference}`);
  if (options.message) {
    const text = await wholeMessage(hub, session.id, options.message);
    return show(options, { id: options.message, text }, () => text);
  }
  const { last, before } = options;
  const page = await hub.get<MessagePage>(route`sessions/${session.id}/messages`, { last, before });
  if (options.follow) return (await import('../follow.js')).follow(hub, session, page, options);
  await show(options, page.messages, () =>
    [describeSession(voice, session).join('\n'), describeMessages(session, page.messages)].join(
      '\n\n',
    ),
  );
}
