import type { Problem } from '#protocol';
import { snippet } from '#text';
import { problemFrom } from './problems.js';

const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
const WAIT = /(?:try again|retry|resets?) (?:in|after) ~?((?:[\d.]+ ?[a-z]+[ ,]*){1,4})/i;
const MOST_CHARS = 4000;

/** Describes an error that quotes a model's API, at the time when it was recorded. */
export function apiProblem(error: string, at: number | undefined, status?: unknown): Problem {
  const text = error.slice(0, MOST_CHARS);
  const wait = waitIn(text);
  return { ...problemFrom(text, status, at && wait ? at + wait : undefined), text: wordsIn(text) };
}

function waitIn(text: string): number {
  const amounts = (WAIT.exec(text)?.[1] ?? '').toLowerCase().matchAll(/([\d.]+) ?(ms|[dhms])/g);
  const total = [...amounts].reduce(
    (sum, [, n, unit]) => sum + Number(n) * (UNIT_MS[unit!] ?? 1),
    0,
  );
  return Math.round(total);
}

/** A response's body is JSON, at times with more JSON inside, of which a person needs the message. */
function wordsIn(text: string): string {
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}')];
  try {
    const body = JSON.parse(text.slice(start, end + 1)) as Body;
    const { message = body.detail, code } = body.error ?? body;
    if (typeof message !== 'string' || !message.trim()) return snippet(text);
    if (message.trim().startsWith('{')) return wordsIn(message);
    const status = typeof code === 'number' ? code : /\b[45]\d\d\b/.exec(text.slice(0, start))?.[0];
    return snippet(status ? `${status} ${message}` : message);
  } catch {
    return snippet(text);
  }
}

interface Body {
  error?: Body;
  message?: unknown;
  detail?: unknown;
  code?: unknown;
}
