import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Screen } from '#tmux';
import type { Keyboard } from '../../contract/index.js';
import { Obstructed } from './obstructed.js';

const REPAINT_TIMEOUT_MS = 5000;

/**
 * Presses the key that cycles through an agent's modes until the screen shows the one that is wanted.
 * That key approves some dialogs, so `modeOn` must give nothing unless the prompt has the keyboard.
 */
export async function cycleTo(
  wanted: string,
  keyboard: Keyboard,
  key: string,
  modeOn: (screen: Screen) => string | undefined,
): Promise<void> {
  const { status, screen } = await keyboard.look();
  let mode = status === 'idle' ? modeOn(screen) : undefined;
  if (!mode) throw new Obstructed(phrase('wait-no-prompt'));
  // A turn may begin meanwhile. Going on is then safer than staying in a mode that was only on the way.
  for (const seen = new Set<string>(); mode !== wanted;) {
    if (seen.has(mode)) throw new Refusal('not-offered', { name: wanted });
    seen.add(mode);
    await keyboard.press(key);
    mode = await poll(REPAINT_TIMEOUT_MS, async () => {
      const now = await keyboard.look();
      const shown = now.status === 'waiting' ? undefined : modeOn(now.screen);
      return shown === mode ? undefined : shown;
    });
    if (!mode) throw new Refusal('mode-unseen');
  }
}
