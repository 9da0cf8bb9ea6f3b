import { Option, type Command } from 'commander';
import { getProgress } from '#features/progress';
import { listSessions, overview, type SessionFilter } from '#features/sessions';
import { plainText } from '#text';
import type { ToolLoader } from '../../core/feature.js';
import { connect, connectForRows } from '../../core/hub.js';
import { choicesOf, dataCommand, HOST_OPTION, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { sessionTable } from './session-table.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  dataCommand(program, 'list', 'sessions on every host, what needs a person first')
    .alias('ls')
    .argument('[words...]', 'as in chat: mine, all, or a status, host, owner, agent or project')
    .option('--all', 'add hidden sessions, headless runs, and ended sessions of any age')
    .option('--mine', 'only on hosts that you own')
    .option('--owner <person>', "only on this person's hosts")
    .option(...HOST_OPTION)
    .option('--agent <name>', 'only this agent')
    .addOption(
      new Option('--status <status>', 'only with this status').choices(
        choicesOf(listSessions.input.status),
      ),
    )
    .option('--project <name>', "only where the project's name contains this")
    .option(
      '-w, --watch',
      'keep it up to date; with --json, print the list on one line at each change',
    )
    .action(
      async (
        words: string[],
        { json, watch, ...given }: JsonOption & SessionFilter & { watch?: boolean },
      ) => {
        const filter = words.length > 0 ? { ...given, words: words.join(' ') } : given;
        if (watch) return (await import('./watch-list.js')).watchList(connect(), filter, { json });
        const { items: sessions } = await (json ? connect() : connectForRows()).call(
          listSessions,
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
    "a session's task, todos, mode, context and latest reply",
  ).action(async (reference: string, options: JsonOption) => {
    const session = await connect().call(getProgress, { session: reference });
    await show(options, session, () => plainText(overview(voice, session)));
  });
}
