import type { Problem } from '#protocol';
import { snippet } from '#text';

const SIGNED_OUT =
  /\b401\b|unauthori[sz]ed|unauthenticated|authentication[_ ](error|failed|required)|not logged in|(invalid|incorrect)[ _](x-)?api[ _-]key|api key not valid|token (has )?(expired|revoked)|run \/login/i;
const LIMITED =
  /\b429\b|(rate|usage)[ _-]limit|limit reached|hit your [\w -]*limit|too many requests|resource_exhausted|quota|credit balance/i;

/** Sorts an error that ended a turn by its HTTP status, or else by its words. */
export function problemFrom(text: string, status?: unknown, until?: number): Problem {
  const evidence = typeof status === 'number' ? String(status) : snippet(text, 500);
  if (SIGNED_OUT.test(evidence)) return { kind: 'signed-out', text: snippet(text) };
  if (LIMITED.test(evidence)) return { kind: 'limited', text: snippet(text), until };
  return { kind: 'failed', text: snippet(text) };
}
