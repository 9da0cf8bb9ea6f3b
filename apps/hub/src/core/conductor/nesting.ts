import { Refusal } from '#phrases';

const MOST_LEVELS = 32;

/** Whatever walks a value recursively, as the validator does, would overflow the stack on a deep one. */
export function assertShallow(value: unknown, levelsLeft = MOST_LEVELS): void {
  if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) return;
  if (levelsLeft === 0) throw new Refusal('input-too-deep', { levels: MOST_LEVELS });
  for (const member of Object.values(value)) assertShallow(member, levelsLeft - 1);
}
