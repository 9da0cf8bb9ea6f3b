import { phrase, Refusal } from '#phrases';
import { fold, type Phrase } from '#protocol';
import { durationMs } from '#text';

/** This is the kind of the grant, as `host.grants` names it. */
export const ALLOW = 'allow';
export const EDITS = 'edits';
export const RULE_MINUTES = { usual: 60, most: 720 };

export function lasting(minutes: number): Phrase {
  return minutes % 60 === 0
    ? phrase('rule-lasts-hours', { n: minutes / 60 })
    : phrase('rule-lasts-minutes', { n: minutes });
}

export function minutesIn(time: string | undefined): number | undefined {
  if (time === undefined) return undefined;
  const minutes = Math.round((durationMs(fold(time)) ?? 0) / 60_000);
  if (minutes < 1 || minutes > RULE_MINUTES.most) throw new Refusal('rule-time');
  return minutes;
}
