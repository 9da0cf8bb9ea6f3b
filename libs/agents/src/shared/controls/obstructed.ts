import type { Phrase } from '#protocol';

/** Something is in the way of a control that has had no effect yet, so its action waits. */
export class Obstructed extends Error {
  constructor(readonly reason: Phrase) {
    super(reason.key);
  }
}
