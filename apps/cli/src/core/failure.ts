import { CommanderError } from 'commander';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { oneLine } from '#text';
import { mayBeText } from './free-text.js';
import { printJsonFailure } from './output.js';

/** Under `--json`, the result and the failure are printed as one object. */
export class FailureWithResult extends Error {
  constructor(
    message: string,
    readonly reason: Phrase,
    readonly result: object,
  ) {
    super(message);
  }
}

let usageError: string | undefined;

/** Commander words a usage error here, just before it throws one without the hints. */
export function noteUsageError(text: string): void {
  usageError = `${oneLine(text.replace(/^error: /, ''))} (see --help)`;
}

/** Ends the command with one line on standard error, and under `--json` the same on standard output. */
export function fail(error: unknown, json: boolean): void {
  // Help and the version end by throwing too, and have been printed.
  if (error instanceof CommanderError && !usageError) process.exit(error.exitCode);
  const message = usageError ?? oneLine(error instanceof Error ? error.message : String(error));
  const result = error instanceof FailureWithResult ? error.result : undefined;
  process.exitCode = 1;
  process.stderr.write(`agentmesh: ${message}\n`, () => {
    if (json && !mayBeText('--json', error))
      printJsonFailure({ ...result, message, reason: reasonFor(error, message) });
    // Exiting at once would cut off what a slow reader has not taken yet.
    process.stdout.write('', () => process.exit());
  });
}

function reasonFor(error: unknown, cause: string): Phrase {
  if (error instanceof Refusal || error instanceof FailureWithResult) return error.reason;
  if (error instanceof CommanderError) return phrase('input-invalid', { cause });
  const reason = Refusal.reasonFor(error);
  return reason.key === 'unexpected' ? phrase('command-failed', { cause }) : reason;
}
