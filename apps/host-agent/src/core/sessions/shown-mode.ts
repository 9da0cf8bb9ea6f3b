import type { Located } from './inventory.js';

/** Only the screen has the present mode. A recorded one may have been switched since. */
export async function shownMode({ adapter, session, pane }: Located): Promise<string | undefined> {
  const modeOn = adapter.launching?.permissions.modeOn;
  const capture = modeOn && session.process?.foreground ? await pane?.capture() : undefined;
  return capture && modeOn?.(capture.screen);
}
