import { Voice } from '#phrases';

/** More would not fit one IM message. */
const SHOWN = 20;

export function firstFew<Item>(
  voice: Voice,
  items: Item[],
  describe: (voice: Voice, shown: Item[]) => string,
): string {
  const count = items.length - SHOWN;
  return (
    describe(voice, items.slice(0, SHOWN)) +
    (count > 0 ? `\n${voice.say('more-elsewhere', { count })}` : '')
  );
}
