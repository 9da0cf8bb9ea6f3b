import type { Command } from 'commander';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { print, show, table } from '../../core/output.js';

const workspaces = (): Promise<typeof import('./workspaces.js')> => import('./workspaces.js');

export function addCommands(program: Command): void {
  const group = program
    .command('workspaces')
    .description('directories where `run` is allowed, by name');

  group
    .command('add')
    .usage('[name] <directory>')
    .arguments('<name-or-directory> [directory]')
    .description('allow it and all beneath it; by default it is named after its folder')
    .action(async (first: string, second: string | undefined) =>
      print(await (await workspaces()).add(second ?? first, second && first)),
    );

  dataCommand(group, 'list', "this host's workspaces").action(async (options: JsonOption) => {
    const named = Object.entries((await workspaces()).all());
    const rows = named.map(([name, path]) => ({ name, path }));
    await show(options, rows, () =>
      rows.length > 0
        ? table(['NAME', 'DIRECTORY'], named)
        : 'None yet. Add one with `agentmesh workspaces add DIR`.',
    );
  });

  group
    .command('remove <name>')
    .description('stop allowing it; its files are left alone')
    .action(async (name: string) => print(await (await workspaces()).remove(name)));
}
