import { resolve } from 'node:path';
import type { Command } from 'commander';
import { Home } from '#config';
import { phrase, render } from '#phrases';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { assertFolderExists } from '../../core/output-file.js';
import { show } from '../../core/output.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'backup <file>',
    "copy the hub's store, settings and certificate, even while it runs",
  ).action(async (file: string, options: JsonOption) => {
    const path = resolve(file);
    assertFolderExists(path);
    (await import('../../../../hub/src/core/store/backup.js')).backUp(new Home(), path);
    await show(
      options,
      { path },
      () => `Saved ${path}. It holds the hub's keys, so keep it private.`,
    );
  });

  dataCommand(program, 'restore <file>', 'put a backup in place, while the hub is stopped').action(
    async (file: string, options: JsonOption) => {
      await assertNotBeneathWorker();
      const { restoreHub } = await import('../../../../hub/src/main.js');
      const { former, notes } = await restoreHub(new Home(), resolve(file));
      if (former) notes.push(phrase('restore-former', { path: former }));
      const lines = notes.map((note) => render('en', note));
      await show(options, { former, notes: lines }, () => lines.join('\n'));
    },
  );

  // A hub runs this for a store that is too large to read between two requests.
  program.command('check-store', { hidden: true }).action(async () => {
    const { damageInStore } = await import('../../../../hub/src/core/store/store-file.js');
    process.stdout.write(damageInStore(new Home()) ?? '');
  });
}
