import { createHash } from 'node:crypto';
import { bytesOfKey } from '#features/press';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { screenText } from '#tmux';
import type { Attempt } from '../../core/actions/performer.js';
import { capturePane, type PaneView } from '../../core/actions/pinning.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { requestIn } from '../../core/sessions/request-watch.js';

const REPAINT_TIMEOUT_MS = 5000;
/** An agent reports that it no longer waits a moment after it has repainted. */
const STATUS_LAG_MS = 500;

/** Presses the keys one at a time, each only once the one before it has shown its effect. */
export async function press(
  action: ActionOf<'press'>,
  attempt: Attempt,
  inventory: Inventory,
): Promise<Outcome> {
  const look = (): Promise<PaneView> => capturePane(inventory, action);
  let view = await look();
  const hash = createHash('sha256').update(screenText(view.screen)).digest('hex');
  if (hash !== action.hash) throw new Refusal('press-screen-changed');

  try {
    for (const key of action.keys) {
      if (view.unreachable) throw new Refusal('not-taking-keys');
      if (!isUnknownDialog(view)) throw new Refusal('press-screen-changed');
      const before = screenText(view.screen);
      attempt.begin();
      await view.pane.write(bytesOfKey(key)!);
      const hasRepainted = async (): Promise<boolean> =>
        screenText((view = await look()).screen) !== before;
      if (!(await poll(REPAINT_TIMEOUT_MS, hasRepainted))) throw new Refusal('press-unseen');
    }
    const isClosed = await poll(STATUS_LAG_MS, async () => (await look()).status !== 'waiting');
    return { state: 'done', reason: phrase(isClosed ? 'pressed-closed' : 'pressed-open') };
  } catch (error) {
    // A dialog may offer to leave the agent.
    if (Refusal.reasonFor(error).key !== 'worker-changed') throw error;
    return { state: 'done', reason: phrase('pressed-ended') };
  }
}

/** A request that an adapter knows is answered by its code, with all that it would allow on show. */
function isUnknownDialog(view: PaneView): boolean {
  return view.status === 'waiting' && !requestIn(view, view.screen);
}
