import type { Command } from 'commander';
import { describeMark, markSession } from '#features/marks';
import type { InputOf } from '#protocol';
import { takingText, textOf } from '../../core/free-text.js';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';

const MARKS = [
  ['pin', 'keep it at the top of your list', { pinned: true }],
  ['unpin', 'undo that', { pinned: false }],
  ['hide', 'leave it out of your list', { hidden: true }],
  ['unhide', 'undo that', { hidden: false }],
] as const;

export function addCommands(program: Command): void {
  takingText(
    dataCommand(
      program,
      'rename <session> [name...]',
      "name it in everybody's list; no name undoes it",
    ),
    1,
  ).action((session: string, words: string[], options: JsonOption) =>
    mark(session, { name: textOf(words) }, options),
  );
  for (const [verb, description, changes] of MARKS) {
    dataCommand(program, `${verb} <session>`, description).action(
      (session: string, options: JsonOption) => mark(session, changes, options),
    );
  }
}

async function mark(
  reference: string,
  changes: InputOf<typeof markSession>,
  options: JsonOption,
): Promise<void> {
  const session = await connect().call(markSession, { ...changes, session: reference });
  await show(options, session, () => describeMark(voice, session, 'name' in changes));
}
