import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { assertSameTurn, capturePane, recheckPinned } from '../../core/actions/pinning.js';
import { Inventory } from '../../core/sessions/inventory.js';

const IDLE_TIMEOUT_MS = 10_000;

/** Ends the turn that was shown. The key is pressed only once, since twice opens another dialog. */
export async function interrupt(
  action: ActionOf<'interrupt'>,
  attempt: Attempt,
  inventory: Inventory,
): Promise<Outcome> {
  const channel = inventory.locate(action.localId).source.channel?.(action.localId);
  const keyboard = channel ? undefined : await capturePane(inventory, action);
  const { adapter, session } = keyboard ?? (await recheckPinned(inventory, action));
  if (session.status === 'idle') return { state: 'done', reason: phrase('already-idle') };
  assertSameTurn(session, action);
  if (keyboard && (keyboard.unreachable || !adapter.typing)) throw new Refusal('not-taking-keys');

  attempt.begin();
  await (channel?.interrupt() ?? keyboard!.pane.write(adapter.typing!.interruptKey));
  const isIdle = await poll(
    IDLE_TIMEOUT_MS,
    async () => (await recheckPinned(inventory, action)).session.status === 'idle',
  );
  if (!isIdle) throw new Refusal('still-busy');
  return { state: 'done', reason: phrase('interrupted') };
}
