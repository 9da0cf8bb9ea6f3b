import type { Problem } from '#protocol';
import { screenText, type Screen } from '#tmux';
import { parseLine, type LineFile } from '../../shared/jsonl/line-file.js';
import { apiProblem } from '../../shared/messages/api-errors.js';
import { countIn, textOf } from '../../shared/messages/content.js';

export interface TurnError {
  message?: unknown;
  codex_error_info?: string | Record<string, { http_status_code?: unknown } | null> | null;
  /** Codex records this just before the error, and it is added when the error is read. */
  resetsAt?: number;
}

type Window = { used_percent?: unknown; resets_at?: unknown } | null | undefined;

const STATUSES: Record<string, number> = { usage_limit_exceeded: 429, unauthorized: 401 };
const RECONNECTING = /^\S Reconnecting\.\.\. .*to interrupt\).*(?:\n {2}└ (.*))?/m;
/** The notice of a turn in progress is among this many rows at the bottom. */
const NOTICE_ROWS = 14;

export function problemOf(error: TurnError, at: number | undefined): Problem {
  const info = error.codex_error_info ?? {};
  const status =
    typeof info === 'string' ? STATUSES[info] : Object.values(info)[0]?.http_status_code;
  const problem = apiProblem(textOf(error.message), at, status);
  return problem.kind === 'limited'
    ? { ...problem, until: error.resetsAt ?? problem.until }
    : problem;
}

/** Returns when the last of the windows that the line before says are used up begins anew. */
export function resetBefore(file: LineFile, offset: number): number | undefined {
  const [line] = file.backward(offset);
  const record = line && parseLine<{ payload?: { rate_limits?: Record<string, Window> } }>(line);
  const { primary, secondary } = record?.payload?.rate_limits ?? {};
  const full = [primary, secondary].filter((window) => Number(window?.used_percent) >= 100);
  return Math.max(0, ...full.map((window) => countIn(window!.resets_at))) * 1000 || undefined;
}

/** Codex records nothing of a request that it is trying again. */
export function retryOn(screen: Screen): string | undefined {
  const found = RECONNECTING.exec(screenText(screen).split('\n').slice(-NOTICE_ROWS).join('\n'));
  return found ? (found[1] ?? 'Reconnecting') : undefined;
}
