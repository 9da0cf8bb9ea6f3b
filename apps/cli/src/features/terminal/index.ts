import { writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { getSession } from '#features/sessions';
import { getPicture, getScreen, proposeLease, releaseLease } from '#features/terminal';
import type { ActionOf } from '#registry/actions';
import { connect } from '../../core/hub.js';
import { dataCommand, listAfter, numberFor, type JsonOption } from '../../core/options.js';
import { assertFolderExists } from '../../core/output-file.js';
import { show } from '../../core/output.js';
import { decide } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  listAfter('read', dataCommand(program, 'screen <session>', "a worker's pane"))
    .option('--png <file>', 'save it as a picture')
    .action(async (reference: string, options: JsonOption & { png?: string }) => {
      if (options.png) {
        assertFolderExists(options.png);
        const { content } = await connect().call(getPicture, { session: reference });
        await writeFile(options.png, content);
        return show(options, { path: options.png }, () => `Saved ${options.png}.`);
      }
      const screen = await connect().call(getScreen, { session: reference });
      await show(options, screen, () => screen.text);
    });

  program
    .command('mirror <session>')
    .description("watch a worker's pane live; q leaves")
    .action((reference: string) => open(reference));

  program
    .command('attach <session>')
    .description('watch it and type into it, under a lease that you confirm; Ctrl-] leaves')
    .option(
      '--minutes <count>',
      'how long the lease lasts',
      numberFor(proposeLease.input.minutes),
      10,
    )
    .option('-y, --yes', 'confirm without asking')
    .action(open);
}

async function open(
  reference: string,
  leasing?: { minutes: number; yes?: boolean },
): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Error('This needs a terminal. In a script, use `agentmesh screen`.');
  const hub = connect();
  const session = await hub.call(getSession, { session: reference });
  let lease: string | undefined;
  if (leasing) {
    const proposal = await hub.call(proposeLease, {
      session: session.id,
      minutes: leasing.minutes,
    });
    await decide(hub, proposal, { yes: leasing.yes });
    ({ lease } = proposal.steps[0]!.action as ActionOf<'lease'>);
  }
  try {
    await (await import('./mirror.js')).mirror(hub, session, lease);
  } finally {
    // It may have run out already, and will in any case.
    if (lease) await hub.call(releaseLease, { lease }).catch(() => {});
  }
}
