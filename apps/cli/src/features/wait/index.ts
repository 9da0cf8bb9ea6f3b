import type { Command } from 'commander';
import type { WaitOutcome } from '#features/wait';
import { connect } from '../../core/hub.js';
import { dataCommand, TIMED_OUT, timeLimit, type JsonOption } from '../../core/options.js';
import { show } from '../../core/output.js';

/** 2 means what it does for `send --wait`, which also uses 3. Any error exits with 1. */
const OUTCOMES: Record<WaitOutcome, { exitCode: number; words: string }> = {
  idle: { exitCode: 0, words: 'is idle.' },
  failed: { exitCode: 2, words: 'is idle, but its last turn failed.' },
  'needs-person': { exitCode: 4, words: 'needs a person. See `agentmesh requests`.' },
  ended: { exitCode: 5, words: 'has ended.' },
  working: { exitCode: TIMED_OUT, words: 'still has work to do, and the time is up.' },
  offline: { exitCode: TIMED_OUT, words: 'is on a host that is offline, and the time is up.' },
};

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'wait <session>',
    'until it is idle (exits with 0), fails (2), needs a person (4) or ends (5)',
  )
    .option('--timeout <time>', `give up after 30s, 10m …, and exit with ${TIMED_OUT}`, timeLimit)
    .action(async (reference: string, options: JsonOption & { timeout?: number }) => {
      const { waitFor } = await import('./wait-for.js');
      const { outcome, session } = await waitFor(connect(), reference, options.timeout);
      const { exitCode, words } = OUTCOMES[outcome];
      process.exitCode = exitCode;
      await show(options, session, () => `${session.handle} ${words}`);
    });
}
