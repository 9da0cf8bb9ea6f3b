import type { Command } from 'commander';
import { describeChanges, getChanges } from '#features/changes';
import type { InputOf } from '#protocol';
import type { ToolLoader } from '../../core/feature.js';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { remark, show, voice } from '../../core/output.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'changes <session>',
    'what its working tree has changed since the last commit',
  )
    .option('--diff', "with each file's diff")
    .option('--file <path>', 'only this file, with its diff')
    .action(
      async (session: string, { json, ...query }: JsonOption & InputOf<typeof getChanges>) => {
        const changes = await connect().call(getChanges, { ...query, session });
        await show({ json }, changes, () => describeChanges(voice, changes));
        const count = changes.files.filter(
          ({ diff, summarised }) => (diff ?? summarised) === undefined,
        ).length;
        if (query.diff && count > 0) remark(`${count} diffs did not fit. --file PATH shows one.`);
      },
    );
}
