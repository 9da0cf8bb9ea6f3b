import { Refusal } from '#phrases';
import type { Phrase } from '#protocol';

/** Something is in the way of a control that has had no effect yet, so its action waits. */
export class Obstructed extends Refusal {
  constructor({ key, values }: Phrase) {
    super(...([key, values] as ConstructorParameters<typeof Refusal>));
  }
}
