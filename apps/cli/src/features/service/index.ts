import { Argument, type Command } from 'commander';
import { dataCommand, wholeNumber, type JsonOption } from '../../core/options.js';
import { print, show, table } from '../../core/output.js';
import { PARTS, type Part } from '../../core/parts.js';

const services = (): Promise<typeof import('./services.js')> => import('./services.js');

const part = (about = 'by default, all that are installed'): Argument =>
  new Argument('[part]', about).choices(Object.keys(PARTS));

const VERBS = {
  uninstall: 'stop it, and start it no more',
  start: 'start it, and wait until it works',
  stop: 'stop it; workers and tmux keep running',
  restart: 'stop it and start it',
} as const;

export function addCommands(program: Command): void {
  const service = program
    .command('service')
    .description('keep the hub, the host-agent or the IM relay running');

  service
    .command('install')
    .description('install it and start it, with your present PATH')
    .addArgument(part('by default, host where one has joined a hub, and otherwise up'))
    .action(async (named?: Part) => print(await (await services()).install(named)));

  for (const verb of Object.keys(VERBS) as (keyof typeof VERBS)[]) {
    service
      .command(verb)
      .description(VERBS[verb])
      .addArgument(part())
      .action(async (named?: Part) => {
        const all = await services();
        for (const each of all.installed(named)) print(await all[verb](each));
      });
  }

  dataCommand(service, 'status', 'whether it works; fails if not')
    .addArgument(part())
    .action(async (named: Part | undefined, options: JsonOption) => {
      const { installed, status } = await services();
      const found = await Promise.all(installed(named).map(status));
      await show(options, found, () =>
        table(
          ['SERVICE', 'KEPT BY', 'STATE'],
          found.map((each) => [
            each.part,
            each.supervisor,
            each.problem ? `${each.state}: it ${each.problem}` : each.state,
          ]),
        ),
      );
      if (found.some(({ state }) => state !== 'running')) process.exitCode = 1;
    });

  service
    .command('logs')
    .description('its latest output')
    .addArgument(part())
    .option('-n, --lines <count>', 'how many', wholeNumber(1, 1e6), 50)
    .option('-f, --follow', 'keep printing')
    .action(
      async (named: Part | undefined, { lines, follow }: { lines: number; follow?: boolean }) => {
        const { installed, logs } = await services();
        await Promise.all(installed(named).map((each) => logs(each, lines, follow)));
      },
    );

  service.command('keep <part>', { hidden: true }).action(async (named: Part) => {
    await (await import('./detached.js')).keep((await services()).installed(named)[0]!);
  });
}
