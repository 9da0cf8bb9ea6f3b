import { phrase, Refusal, type PlainPhraseKey } from '#phrases';
import { poll } from '#processes';
import { lastOfTurn, type Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { idlePrompt } from '../../core/actions/leftovers.js';
import type { Attempt } from '../../core/actions/performer.js';
import { capturePane } from '../../core/actions/pinning.js';
import { afterTurnLag } from '../../core/actions/turn-end.js';
import type { Core } from '../../core/core.js';
import type { Inventory, Located } from '../../core/sessions/inventory.js';
import { exit } from '../control/exit.js';

type Retire = ActionOf<'retire'>;

/** The status turns idle a moment before the prompt is painted again. */
const REPAINT_MS = 5000;
/** This reaches past the notes that an agent adds after its reply. */
const MESSAGES_READ = 20;

/** To leave the agent running is as much the step's purpose as to end it, so both count as done. */
export async function retire(
  action: Retire,
  attempt: Attempt,
  core: Pick<Core, 'inventory' | 'origins'>,
): Promise<Outcome> {
  const { localId, worker, turn } = action;
  const located = await afterTurnLag(core.inventory, localId);
  const { status } = located.session;
  if (!worker || status === 'ended') throw new Refusal('worker-changed');
  if (status !== 'idle') return { state: 'waiting', reason: phrase('wait-busy') };

  const why = await reasonToStay(action, located, core.inventory);
  if (why) return { state: 'done', reason: phrase(why) };
  return exit({ kind: 'exit', localId, worker, turn }, attempt, core);
}

async function reasonToStay(
  action: Retire,
  located: Located,
  inventory: Inventory,
): Promise<PlainPhraseKey | undefined> {
  const { session, source, pane, adapter } = located;
  if (action.isWanted || session.turn !== action.turn) return 'stays-wanted';
  const last = lastOfTurn(
    source.transcript(session.localId)?.page({ last: MESSAGES_READ }).messages ?? [],
  );
  const isAnswered = last?.role === 'assistant' && !last.failed && !last.interrupted;
  if (!isAnswered || session.failed || session.problem) return 'stays-not-well';
  if (session.background || session.awaitsCommand) return 'stays-in-background';
  if (await pane?.isAttached()) return 'stays-in-use';
  if (!pane || !adapter.typing) return undefined;
  const box = await poll(REPAINT_MS, async () => idlePrompt(await capturePane(inventory, action)));
  return box?.rows.length === 0 ? undefined : 'stays-in-use';
}
