import type { Command } from 'commander';
import { getSession } from '#features/sessions';
import { readMessages } from '#features/transcripts';
import { describeSession } from '#wording';
import type { ToolLoader } from '../../core/feature.js';
import { connect } from '../../core/hub.js';
import { dataCommand, listAfter, numberFor, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { describeMessages, wholeMessage } from './messages.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  listAfter(
    'status',
    dataCommand(program, 'read <session>', "a session's last messages, oldest first"),
  )
    .option('--last <count>', 'how many', numberFor(readMessages.input.last), 20)
    .option('--before <message>', 'the messages before the one with this id')
    .option('--message <id>', 'only this message, uncut')
    .option('-f, --follow', 'keep printing messages as they come; with --json, one to a line')
    .action(read);

  program
    .command('export <session>')
    .description('write a whole session as Markdown')
    .option('-o, --output <file>', 'to this new file, instead of standard output')
    .action(async (session: string, { output }: { output?: string }) =>
      (await import('./export.js')).writeExport(session, output),
    );
}

interface ReadOptions extends JsonOption {
  last: number;
  before?: string;
  message?: string;
  follow?: boolean;
}

async function read(reference: string, options: ReadOptions): Promise<void> {
  const hub = connect();
  const session = await hub.call(getSession, { session: reference });
  if (options.message) {
    const text = await wholeMessage(hub, session.id, options.message);
    return show(options, { id: options.message, text }, () => text);
  }
  const { last, before } = options;
  const page = await hub.call(readMessages, { session: session.id, last, before });
  if (options.follow) return (await import('./follow.js')).follow(hub, session, page, options);
  await show(options, page.messages, () =>
    [describeSession(voice, session).join('\n'), describeMessages(session, page.messages)].join(
      '\n\n',
    ),
  );
}
