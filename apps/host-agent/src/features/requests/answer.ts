import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { OpenRequest } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { screenText, type Pane } from '#tmux';
import type { Attempt } from '../../core/actions/performer.js';
import { capturePane, recheckPinned } from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';
import { Inventory, type Located } from '../../core/sessions/inventory.js';
import { subjectOf } from '../../core/sessions/request-subject.js';
import { requestIn } from '../../core/sessions/request-watch.js';

type Answer = ActionOf<'answer'>;

/** This allows for four questions of four check boxes each, with room to spare. */
const MAX_KEYS = 40;
const REPAINT_TIMEOUT_MS = 1500;
const HIDDEN_TIMEOUT_MS = 3000;
const MAX_IGNORED_KEYS = 3;
const EVIDENCE_TIMEOUT_MS = 10_000;
/** A refusal reaches the transcript within this time of the dialog closing. */
const REFUSAL_LAG_MS = 600;

interface RequestView extends Located {
  /** This is absent unless the very request that was shown is still open. */
  readonly open?: OpenRequest;
  /** This is true when the worker waits, but for nothing that can be seen. */
  readonly isHidden: boolean;
  readonly text?: string;
  readonly keyboard?: Pane;
}

/** Settles one request, and reports that only on the agent's own evidence. */
export async function answer(
  action: Answer,
  attempt: Attempt,
  { inventory, watcher }: Pick<Core, 'inventory' | 'watcher'>,
): Promise<Outcome> {
  const shown = watcher.requests.of(action.localId);
  if (shown?.id === action.request && shown.kind === 'unknown') throw new Refusal('dialog-unknown');
  // After a key, the agent may hide the dialog for a moment in case somebody is still typing.
  const look = async (): Promise<RequestView> => {
    let now!: RequestView;
    await poll(
      HIDDEN_TIMEOUT_MS,
      async () => !(now = await viewRequest(action, inventory)).isHidden,
    );
    return now;
  };
  const { open: first } = await look();
  if (!first) throw new Refusal('already-answered');
  await delay(Math.min(first.readyAt - Date.now(), 2000));

  const assertCovered = (now: RequestView): void => {
    const { byRule } = action;
    if (byRule && !isDeepStrictEqual(subjectOf(now.open!, now, inventory.policy), byRule.subject))
      throw new Refusal('request-left-rule');
  };
  const view = await look();
  const { open } = view;
  if (!open) throw new Refusal('already-answered');
  if (open.request.partial && action.response.kind === 'approve')
    throw new Refusal('request-too-large');
  if (open.respond) {
    assertCovered(view);
    attempt.begin();
    open.respond(action.response);
  } else {
    await pressKeys(action, attempt, look, assertCovered);
  }

  const wanted = action.response.kind === 'deny' ? 'refused' : 'accepted';
  if ((await awaitVerdict(open, wanted, look)) !== wanted) throw new Refusal('answer-not-seen');
  await watcher.requests.sweep();
  return { state: 'done', reason: phrase(`did-${action.response.kind}`) };
}

async function viewRequest(action: Answer, inventory: Inventory): Promise<RequestView> {
  const now = inventory.locate(action.localId).pane
    ? await capturePane(inventory, action)
    : undefined;
  const located = now ?? (await recheckPinned(inventory, action));
  const open = requestIn(located, now?.screen);
  return {
    ...located,
    open: open?.request.id === action.request ? open : undefined,
    isHidden: !open && located.session.status === 'waiting' && !located.isStarting,
    text: now && screenText(now.screen),
    keyboard: now?.unreachable ? undefined : now?.pane,
  };
}

/** Presses one key at a time, each chosen from the screen as it is, while the same request stays open. */
async function pressKeys(
  { response }: Answer,
  attempt: Attempt,
  look: () => Promise<RequestView>,
  assertCovered: (now: RequestView) => void,
): Promise<void> {
  const lookAgain = (): Promise<RequestView | undefined> => look().catch(() => undefined);
  let now: RequestView | undefined = await look();
  if (!now.open) throw new Refusal('already-answered');
  let ignored = 0;
  for (let keys = 0; now?.open && keys < MAX_KEYS && ignored < MAX_IGNORED_KEYS; keys++) {
    const { open, keyboard, text } = now;
    if (!keyboard || !open.nextKey) throw new Refusal('not-taking-keys');
    assertCovered(now);
    const key = open.nextKey(response);
    attempt.begin();
    await keyboard.write(key);
    const hasChanged = await poll(
      REPAINT_TIMEOUT_MS,
      async () => (await lookAgain())?.text !== text,
    );
    if (!hasChanged) ignored++;
    // Lets the repaint finish, so that the same key is not chosen from a half-drawn screen.
    await delay(150);
    now = await lookAgain();
  }
}

/** Waits for the agent's record of the call. While an approved tool still runs, it is enough that the worker went on. */
async function awaitVerdict(
  open: OpenRequest,
  wanted: 'accepted' | 'refused',
  look: () => Promise<RequestView>,
): Promise<'accepted' | 'refused' | undefined> {
  let closedAt: number | undefined;
  return poll(EVIDENCE_TIMEOUT_MS, async () => {
    const now = await look().catch(() => undefined);
    const verdict = open.verdict();
    if (verdict || now?.open) return verdict;
    closedAt ??= Date.now();
    if (Date.now() - closedAt < REFUSAL_LAG_MS) return undefined;
    const hasStopped = !now || now.session.status === 'idle';
    return hasStopped === (wanted === 'refused') ? wanted : undefined;
  });
}
