import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { phrase, Refusal, render, type PhraseKey } from '#phrases';
import type { Ack, Phrase } from '#protocol';
import { log } from '../log.js';

/** Any other refusal is a 409: the request was understood, but cannot be met as things are. */
const STATUSES: [status: number, keys: PhraseKey[]][] = [
  [
    400,
    [
      'input-invalid',
      'input-too-deep',
      'setting-invalid',
      'setting-unknown',
      'text-empty',
      'question-empty',
      'no-current-session',
    ],
  ],
  [401, ['token-invalid', 'invitation-invalid', 'sign-in-failed']],
  [
    403,
    [
      'token-wrong-kind',
      'role-too-low',
      'only-propose',
      'access-lost',
      'host-read-only',
      'extensions-not-yours',
      'extensions-unmanaged',
      'foreign-origin',
      'setting-local',
    ],
  ],
  [404, ['session-unknown', 'session-gone', 'row-unknown', 'message-unknown', 'proposal-unknown']],
  [404, ['person-unknown', 'host-unknown', 'link-unknown', 'token-id-unknown', 'request-unknown']],
  [404, ['extension-unknown', 'extension-none-removed']],
  [404, ['schedule-unknown', 'preset-unknown', 'worktree-unknown']],
  [
    400,
    [
      'when-unknown',
      'cron-invalid',
      'never-comes',
      'time-zone-invalid',
      'branch-invalid',
      'preset-name-invalid',
      'check-needs-prompt',
    ],
  ],
  [403, ['not-yours']],
  [413, ['text-too-long', 'body-too-large']],
  [429, ['too-many-guesses']],
  [507, ['disk-full']],
  [500, ['unexpected', 'store-damaged-there']],
  [503, ['host-offline', 'host-silent', 'host-away']],
];

/** Gives every failure one shape. Without it, a socket handler that throws would never answer. */
@Catch()
export class RefusalFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    if (host.getType() === 'http') return sendFailure(host.switchToHttp().getResponse(), error);
    const ack = host.getArgs<unknown[]>().find((each) => typeof each === 'function');
    (ack as Ack<never> | undefined)?.({ ok: false, reason: classify(error).reason });
  }
}

/** Once a response has begun, the failure is its last line. */
export function sendFailure(response: Response, error: unknown): void {
  const { status, reason } = classify(error);
  const failure = { message: render('en', reason), reason };
  if (response.headersSent)
    response.end(`${JSON.stringify(failure)}
`);
  else response.status(status).type('json').json(failure);
}

function classify(error: unknown): { status: number; reason: Phrase } {
  // Express's own errors, such as a body that does not parse, carry a status too.
  const status =
    error instanceof HttpException ? error.getStatus() : (error as { status?: number }).status;
  if (status === 413) return { status, reason: phrase('body-too-large') };
  if (status && status < 500) {
    return { status, reason: phrase('input-invalid', { cause: (error as Error).message }) };
  }
  if (!(error instanceof Refusal)) log.failure('A request', error);
  const reason = Refusal.reasonFor(error);
  return {
    status: STATUSES.find(([, keys]) => keys.includes(reason.key as PhraseKey))?.[0] ?? 409,
    reason,
  };
}
