import type { Location } from '#agents';
import type { Draft } from './draft.js';
import { entriesIn } from './items.js';
import { identityOf, isLive, type Found } from './survey.js';
import { turnOff, turnOn } from './switches.js';

/**
 * An agent whose switch names a hook by its place in a list would turn off a neighbour once the
 * list has changed. `before` is what there was until then.
 */
export function realignSwitches(draft: Draft, locations: Location[], before: Found[]): void {
  const wasOff = (each: Found): boolean => (isLive(each) ? !each.listed.enabled : !!each.wasOff);
  for (const location of locations) {
    if (location.kind !== 'hook' || !location.format.switchesByPlace) continue;
    for (const item of entriesIn(draft.finalDocument(location.file)?.get(location.at), location)) {
      const earlier = before.find((each) => identityOf(each) === item.identity);
      (earlier && wasOff(earlier) ? turnOff : turnOn)(draft, location.switches!(item));
    }
  }
}
