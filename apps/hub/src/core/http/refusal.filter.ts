import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { Response } from 'express';
import { httpStatusOf, phrase, Refusal, render } from '#phrases';
import type { Ack, Phrase } from '#protocol';
import { log } from '../log.js';

/** It gives every failure one shape. Without it, a socket handler that throws would never reply. */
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
  return { status: httpStatusOf(reason), reason };
}
