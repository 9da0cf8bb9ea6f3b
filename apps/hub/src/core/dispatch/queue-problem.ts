import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';

/** A cause is known by Redis's words, which may come wrapped in those of a script. */
const CAUSES = [
  [/\bOOM\b/, 'redis-full'],
  [/\bREADONLY\b/, 'redis-read-only'],
  [/\b(WRONGPASS|NOAUTH|NOPERM)\b|invalid password|user executing the script/, 'redis-denied'],
  [/DB index|SELECT is not allowed/, 'redis-no-database'],
  [/Connection is closed|CLUSTERDOWN/, 'redis-down'],
] as const;

/** It names no address and no file, since anybody may ask for the hub's health. */
export function queueProblem(error: unknown): Phrase {
  const [, key] = CAUSES.find(([words]) => words.test((error as Error).message)) ?? [];
  if (key) return phrase(key);
  return phrase(Refusal.reasonFor(error).key === 'disk-full' ? 'disk-full' : 'queue-failing');
}

/** Waiting does not help when the settings are at fault. */
export function isMisconfigured({ key }: Phrase): boolean {
  return key === 'redis-read-only' || key === 'redis-denied' || key === 'redis-no-database';
}
