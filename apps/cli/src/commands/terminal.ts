import type { Command } from 'commander';
import type { Proposal, Session } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { decide } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { wholeNumber } from '../options.js';

export function terminalCommands(program: Command): void {
  program
    .command('mirror <session>')
    .description("watch a worker's pane live; q leaves")
    .action((reference: string) => open(reference));

  program
    .command('attach <session>')
    .description('watch it and type into it, under a lease that you confirm; Ctrl-] leaves')
    .option('--minutes <count>', 'how long the lease lasts', wholeNumber(1, 60), 10)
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
  const session = await hub.get<Session>(route`sessions/${reference}`);
  let lease: string | undefined;
  if (leasing) {
    const proposal = await hub.call<Proposal>('POST', route`sessions/${session.id}/lease`, {
      minutes: leasing.minutes,
    });
    await decide(hub, proposal, { yes: leasing.yes });
    ({ lease } = proposal.steps[0]!.action as ActionOf<'lease'>);
  }
  try {
    await (await import('../mirror.js')).mirror(hub, session, lease);
  } finally {
    // It may have run out already, and will in any case.
    if (lease) await hub.call('DELETE', route`leases/${lease}`).catch(() => {});
  }
}
