import { Refusal } from '#phrases';

const MOST_LEVELS = 32;

/** Whatever walks a value recursively, as the validator does, would overflow the stack on a deep one. */
export function assertShallow(value: unknown, levelsLeft = MOST_LEVELS): void {
  // A pipe is also handed the socket itself, which is not the client's data.
  const isData =
    Array.isArray(value) || (!!value && Object.getPrototypeOf(value) === Object.prototype);
  if (!isData) return;
  if (levelsLeft === 0) throw new Refusal('input-too-deep', { levels: MOST_LEVELS });
  for (const member of Object.values(value as object)) assertShallow(member, levelsLeft - 1);
}
