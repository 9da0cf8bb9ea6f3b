import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { screenText } from '#tmux';
import { idlePrompt } from '../../core/actions/leftovers.js';
import type { Attempt } from '../../core/actions/performer.js';
import {
  assertSameTurn,
  capturePane,
  keysOf,
  recheckPinned,
  type PaneView,
} from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';
import type { Inventory, Located } from '../../core/sessions/inventory.js';

type Interrupt = ActionOf<'interrupt'>;

const INTERRUPTED: Outcome = { state: 'done', reason: phrase('interrupted') };
const WENT_ON: Outcome = { state: 'done', reason: phrase('interrupted-went-on') };

const IDLE_TIMEOUT_MS = 10_000;
/** One press may only close a menu, and another only leave Vim's insert mode. */
const MAX_PRESSES = 3;
/** Two presses in quick succession would open another dialog. */
const PRESS_TIMEOUT_MS = 2000;
/** The prompt is repainted a moment after the status turns idle. */
const REPAINT_MS = 300;

/** Ends the turn that was shown. */
export async function interrupt(
  action: Interrupt,
  attempt: Attempt,
  { inventory, leftovers }: Pick<Core, 'inventory' | 'leftovers'>,
): Promise<Outcome> {
  const channel = inventory.locate(action.localId).source.channel?.(action.localId);
  const keyboard = channel ? undefined : await capturePane(inventory, action);
  const { session, source } = keyboard ?? (await recheckPinned(inventory, action));
  if (session.status === 'idle') return { state: 'done', reason: phrase('already-idle') };
  // Escape would end an agent that is still at its sign-in or trust screen.
  if (session.status === 'waiting' && !source.transcript(action.localId))
    throw new Refusal('no-turn-yet');
  assertSameTurn(session, action);
  if (!keyboard) {
    attempt.begin();
    await channel!.interrupt();
    const outcome = await endOfTurn(action, inventory, IDLE_TIMEOUT_MS);
    if (!outcome) throw new Refusal('still-busy');
    return outcome;
  }

  const { typing } = keyboard.adapter;
  if (keyboard.unreachable || !typing) throw new Refusal('not-taking-keys');
  const key = keyToPress(keyboard);
  // An agent puts the prompt of a turn that it had not begun to answer back into an empty box.
  const text = typing.promptBox(keyboard.screen)?.rows.length === 0 && latestPrompt(keyboard);
  attempt.begin();
  const outcome = await pressUntilOver(key, keyboard, action, inventory);
  if (text && outcome === INTERRUPTED) {
    await poll(
      REPAINT_MS,
      async () => idlePrompt(await capturePane(inventory, action))?.rows.length,
    );
    await leftovers.add({ ...action, text });
  }
  return outcome;
}

async function pressUntilOver(
  key: string,
  first: PaneView,
  action: Interrupt,
  inventory: Inventory,
): Promise<Outcome> {
  let before = first;
  await first.pane.write(key);
  for (let presses = 1, waitedMs = 0; waitedMs < IDLE_TIMEOUT_MS; waitedMs += PRESS_TIMEOUT_MS) {
    const outcome = await endOfTurn(action, inventory, PRESS_TIMEOUT_MS);
    if (outcome) return outcome;
    const now = await capturePane(inventory, action);
    // Until it repaints, the agent may not have read the last press.
    const hasRead = screenText(now.screen) !== screenText(before.screen);
    const goesOn = now.status === 'busy' && now.session.turn === action.turn && !now.unreachable;
    if (!hasRead || !goesOn || presses++ >= MAX_PRESSES) continue;
    before = now;
    await now.pane.write(keyToPress(now));
  }
  throw new Refusal('still-busy');
}

function keyToPress(view: PaneView): string {
  const keys = keysOf(view);
  const key = view.status === 'waiting' ? keys.cancel : keys.interrupt;
  if (!key) throw new Refusal('key-unbound');
  return view.adapter.typing!.keyBeforeInterrupt?.(view.screen) ?? key;
}

/** A message that somebody queued at the desk begins its turn at once, so idle may never be seen. */
async function endOfTurn(
  action: Interrupt,
  inventory: Inventory,
  timeoutMs: number,
): Promise<Outcome | undefined> {
  const look = (): Promise<Located> => recheckPinned(inventory, action);
  if (await poll(timeoutMs, async () => (await look()).session.status === 'idle'))
    return INTERRUPTED;
  return (await look()).session.turn === action.turn ? undefined : WENT_ON;
}

function latestPrompt({ source, session }: Located): string | undefined {
  const transcript = source.transcript(session.localId);
  const last = transcript?.page({ last: 20 }).messages.findLast(({ role }) => role === 'user');
  return last && transcript!.message(last.id)?.text;
}
