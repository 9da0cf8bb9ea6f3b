import { resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import { Home } from '#config';
import { dataCommand, type JsonOption } from '../options.js';
import { show } from '../output.js';
import { PARTS, type Part } from '../services/service.js';

const backups = (): Promise<typeof import('../../../hub/src/store/backup.js')> =>
  import('../../../hub/src/store/backup.js');

export function upkeepCommands(program: Command): void {
  dataCommand(program, 'doctor', 'check this machine and its hub, with a remedy for each failure')
    .option('--live', 'also try send, consult and takeover on a throwaway session of each agent')
    .option('-y, --yes', 'do that without asking')
    .action(async (options: JsonOption & { live?: boolean; yes?: boolean }) =>
      (await import('../doctor/doctor.js')).doctor(options),
    );

  program
    .command('health')
    .description('fail unless that part is working here; for a health check')
    .addArgument(new Argument('<part>').choices(Object.keys(PARTS)))
    .action(async (part: Part) => {
      const ailment = await (await import('../health.js')).ailmentOf(part);
      if (ailment) throw new Error(`The ${part} part ${ailment}. See \`agentmesh doctor\`.`);
    });

  dataCommand(
    program,
    'backup <file>',
    "copy the hub's store, settings and certificate, even while it runs",
  ).action(async (file: string, options: JsonOption) => {
    const path = resolve(file);
    (await backups()).backUp(new Home(), path);
    await show(
      options,
      { path },
      () => `Saved ${path}. It holds the hub's keys, so keep it private.`,
    );
  });

  dataCommand(program, 'restore <file>', 'put a backup in place, while the hub is stopped').action(
    async (file: string, options: JsonOption) => {
      const former = (await backups()).restore(new Home(), resolve(file));
      await show(options, { former }, () =>
        [
          'Restored. When the hub starts, actions that were unfinished in the backup become unknown.',
          'Any token, host or person revoked since the backup works again, so revoke those anew.',
          ...(former ? [`What was here before is in ${former}.`] : []),
        ].join('\n'),
      );
    },
  );
}
