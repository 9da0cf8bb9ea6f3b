import type { Command } from 'commander';
import { Home } from '#config';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { print, show } from '../../core/output.js';

// The schema and the TOML parser are loaded only for these commands.
const settings = (): Promise<typeof import('./settings.js')> => import('./settings.js');

export function addCommands(program: Command): void {
  const config = program.command('config').description("this machine's settings");

  dataCommand(config, 'get <key>', 'one setting').action(
    async (key: string, options: JsonOption) => {
      const value = (await settings()).valueOf(key);
      await show(options, value, () =>
        typeof value === 'string' ? value : JSON.stringify(value ?? undefined),
      );
    },
  );

  config
    .command('set <key> <value...>')
    .description('change a setting; a list is written a,b and replaces the old one')
    .action(async (key: string, values: string[]) => {
      const { change, changeList } = await settings();
      print(await (values.length > 1 ? changeList('set', key, values) : change(key, values[0])));
    });

  for (const [verb, description] of [
    ['add', 'add directories to host.exclude'],
    ['remove', 'take directories out of host.exclude'],
  ] as const)
    config
      .command(`${verb} <key> <directory...>`)
      .description(description)
      .action(async (key: string, directories: string[]) =>
        print(await (await settings()).changeList(verb, key, directories)),
      );

  config
    .command('unset <key>')
    .description('return a setting to its default')
    .action(async (key: string) => print(await (await settings()).change(key, undefined)));

  dataCommand(config, 'list', 'every setting, with secrets masked').action(
    async (options: JsonOption) => {
      const { everything, asLine } = await settings();
      const values = everything();
      await show(options, values, () => Object.entries(values).map(asLine).join('\n'));
    },
  );

  dataCommand(config, 'path', 'where the settings are kept').action((options: JsonOption) => {
    const path = new Home().settings;
    return show(options, { path }, () => path);
  });
}
