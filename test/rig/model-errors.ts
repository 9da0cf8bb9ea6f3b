import type { ServerResponse } from 'node:http';

/** Each has the type that Anthropic and OpenAI give it, the status that Google does, and a message. */
const ERRORS: Record<string, [type: string, status: string, message: string]> = {
  400: ['invalid_request_error', 'INVALID_ARGUMENT', 'Bad request'],
  401: ['authentication_error', 'UNAUTHENTICATED', 'Invalid API key'],
  429: ['rate_limit_error', 'RESOURCE_EXHAUSTED', 'Too many requests'],
  500: ['api_error', 'INTERNAL', 'Internal server error'],
  529: ['overloaded_error', 'UNAVAILABLE', 'Overloaded'],
  limit: ['usage_limit_reached', 'RESOURCE_EXHAUSTED', 'The usage limit has been reached'],
};

/** Answers with an error in one body that all three model APIs' clients can read. */
export function refuse(
  response: ServerResponse,
  how: string,
  limitEndsAt: number,
  headers: Record<string, string>,
): void {
  const isLimit = how === 'limit';
  const code = isLimit ? 429 : Number(how);
  const [type, status, message] = ERRORS[how] ?? ERRORS[500]!;
  const limitHeaders = {
    'anthropic-ratelimit-unified-status': 'rejected',
    'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    'anthropic-ratelimit-unified-reset': limitEndsAt,
    'x-codex-primary-used-percent': 100,
    'x-codex-primary-window-minutes': 300,
    'x-codex-primary-reset-at': limitEndsAt,
  };
  // Codex does not know a usage limit whose code is a number.
  const error = { type, status, message, ...(isLimit ? { resets_at: limitEndsAt } : { code }) };
  response
    .writeHead(code, {
      'content-type': 'application/json',
      ...(isLimit && limitHeaders),
      ...headers,
    })
    .end(JSON.stringify({ type: 'error', error }));
}
