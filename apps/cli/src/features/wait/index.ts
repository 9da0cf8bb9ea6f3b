import type { Command } from 'commander';
import type { WaitOutcome } from '#features/wait';
import { problemOf } from '#protocol';
import { quoted } from '#text';
import { labelOf, problemHeading } from '#wording';
import { connect } from '../../core/hub.js';
import {
  CHECK_FAILED,
  dataCommand,
  TIMED_OUT,
  timeLimit,
  type JsonOption,
} from '../../core/options.js';
import { show, voice } from '../../core/output.js';

/** 2 and 3 mean what they do for `send --wait`. Any error exits with 1. */
const OUTCOMES: Record<WaitOutcome, { exitCode: number; words: string }> = {
  idle: { exitCode: 0, words: 'is idle.' },
  failed: { exitCode: 2, words: 'has failed.' },
  'needs-person': { exitCode: 4, words: 'needs a person. See `agentmesh requests`.' },
  ended: { exitCode: 5, words: 'has ended.' },
  working: { exitCode: TIMED_OUT, words: 'still has work to do, and the time is up.' },
  offline: { exitCode: TIMED_OUT, words: 'is on a host that is offline, and the time is up.' },
};

const STILL_RUNS = 'is idle, though a command from an earlier turn still runs.';

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'wait <session>',
    'until it is idle (exits with 0), fails (2, or 3 for a check), needs a person (4) or ends (5)',
  )
    .option('--timeout <time>', `give up after 30s, 10m …, and exit with ${TIMED_OUT}`, timeLimit)
    .action(async (reference: string, options: JsonOption & { timeout?: number }) => {
      const { waitFor } = await import('./wait-for.js');
      const { outcome, session } = await waitFor(connect(), reference, options.timeout);
      const { exitCode, words } = OUTCOMES[outcome];
      const problem = outcome === 'failed' ? problemOf(session) : undefined;
      process.exitCode = problem?.kind === 'check-failed' ? CHECK_FAILED : exitCode;
      await show(options, session, () =>
        problem?.text
          ? `${problemHeading(voice, labelOf(session), problem)}\n${quoted(problem.text)}`
          : `${labelOf(session)} ${outcome === 'idle' && session.background ? STILL_RUNS : words}`,
      );
    });
}
