import { Cron } from 'croner';
import type { Problem } from '#protocol';
import { snippet } from '#text';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { problemFrom } from '../../shared/messages/problems.js';
import type { ClaudeRecord } from './records.js';

/** A record names its error, and each of these is as good as an HTTP status. */
const STATUSES = new Map<unknown, number>([
  ['authentication_failed', 401],
  ['rate_limit', 429],
  ['billing_error', 429],
]);
const RESET =
  /\bresets? (?:at )?(?:([A-Z][a-z]{2}) (\d\d?)(?:,| at) )?(\d\d?)(?::(\d\d))? ?([ap])m(?: \(([\w/+-]+)\))?/;
const RESET_IN_SECONDS = /limit reached\|(\d{10})$/;

interface ApiError {
  status?: unknown;
  message?: unknown;
  error?: ApiError;
}

/** Returns the problem that a record reports, or `null` if it shows that the session got over one. */
export function problemIn(record: ClaudeRecord): Problem | null | undefined {
  if (record.isApiErrorMessage) return failureIn(record);
  if (record.subtype === 'api_error') return retryIn(record);
  // Newer versions record no error until they give up. They only send a request with nothing added.
  if (record.type === 'api-request' && record.base && record.tail?.length === 0)
    return /^(repl_main_thread|sdk)/.test(String(record.querySource))
      ? { kind: 'retrying', text: '' }
      : undefined;
  if (record.type !== 'user') return undefined;
  if (record.denial) return { kind: 'failed', text: record.denial };

  const text = textOf(record.message?.content);
  const goesOn = record.origin?.kind === 'auto-continuation';
  return goesOn || text.startsWith('<local-command-stdout>Login successful') ? null : undefined;
}

function failureIn({
  message,
  error,
  apiErrorStatus,
  quotaLimits,
  timestamp,
}: ClaudeRecord): Problem {
  const text = textOf(message?.content);
  const seconds = Number(quotaLimits?.resetsAt ?? RESET_IN_SECONDS.exec(text)?.[1]);
  const until = seconds > 0 && Number.isFinite(seconds) ? seconds * 1000 : resetIn(text, timestamp);
  return problemFrom(text, STATUSES.get(error) ?? apiErrorStatus, until);
}

function retryIn({ error, retryInMs, timestamp }: ClaudeRecord): Problem {
  const { status, message, error: body } = (error ?? {}) as ApiError;
  const words = stringIn(body?.error?.message) ?? stringIn(body?.message) ?? stringIn(message);
  return {
    kind: 'retrying',
    text: snippet(`${Number(status) || ''} ${words ?? ''}`),
    until: Math.round(Date.parse(timestamp ?? '') + Number(retryInMs)) || undefined,
  };
}

/** Older versions give a limit's end only in words, as in "resets Jul 23 at 6pm (Europe/Paris)". */
function resetIn(text: string, timestamp: string | undefined): number | undefined {
  const [, month = '*', day = '*', hour, minute = '0', half, timezone] = RESET.exec(text) ?? [];
  if (!hour) return undefined;
  const hours = (Number(hour) % 12) + (half === 'p' ? 12 : 0);
  // The words leave out the seconds, so the limit may end within the very minute of the record.
  const from = new Date(Date.parse(timestamp ?? '') - 60_000);
  try {
    const times = new Cron(`${Number(minute)} ${hours} ${day} ${month} *`, { timezone });
    return times.nextRun(from)?.getTime();
  } catch {
    return undefined;
  }
}
