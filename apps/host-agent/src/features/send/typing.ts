import { setTimeout as delay } from 'node:timers/promises';
import type { PromptBox, Typing } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome, Phrase } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { bracketed } from '#tmux';
import type { Evidence } from '../../core/actions/journal.js';
import { idlePrompt, shows } from '../../core/actions/leftovers.js';
import type { Attempt } from '../../core/actions/performer.js';
import { capturePane, keysOf, type PaneView } from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { assertAttachable } from './attachments.js';
import { evidenceFor, recordedOutcome, TRANSCRIPT_TIMEOUT_MS } from './evidence.js';

type Send = ActionOf<'send'>;
export type Services = Pick<Core, 'inventory' | 'policy' | 'watcher' | 'journal' | 'leftovers'>;

const ENTER = '\r';
/** A draft that changes within this time has somebody typing it. */
const DRAFT_REST_MS = 1000;
const REPAINT_TIMEOUT_MS = 5000;
const SLOW_PASTE_TIMEOUT_MS = 15_000;
/** This is long enough that an agent which is merely slow does not get a second Enter. */
const ENTER_TIMEOUT_MS = 2000;

/** A prompt has either its box, ready for keys, or the reason why it is not. */
type Prompt = PaneView & ({ box: PromptBox; obstacle?: never } | { box?: never; obstacle: Phrase });

/** Types a message into an empty prompt. If that fails, the prompt is left as it was found. */
export async function typeIntoPane(
  action: Send,
  attempt: Attempt,
  services: Services,
  typing: Typing,
): Promise<Outcome> {
  const { inventory, watcher, journal, leftovers } = services;
  const { localId } = action;
  // What a crash of ours left is erased, or it could block every later send.
  const leftoverIn = (box: PromptBox): string | undefined =>
    journal.unsettledTexts(localId).find((text) => shows(box, text));
  const look = async (): Promise<Prompt> =>
    promptIn(await capturePane(inventory, action), typing, leftoverIn);
  if (inventory.locate(localId).session.status === 'idle') await leftovers.settle(localId);
  const prompt = await settledPrompt(look);
  const { box, obstacle, pane, status } = prompt;
  if (!box) {
    const isCleared = async (): Promise<boolean> => !(await look()).obstacle;
    watcher.obstacles.raise(localId, { reason: obstacle, status, isCleared });
    return { state: 'waiting', reason: obstacle };
  }

  // The worker may have changed its directory in a turn that ended only just now.
  assertAttachable(action, services);
  const { submit, stash } = keysOf(prompt);
  if (!submit) throw new Refusal('key-unbound');
  const evidence = evidenceFor(action, inventory);
  attempt.begin(evidence);
  const leftover = leftoverIn(box);
  const isDraftSetAside = box.rows.length > 0 && !leftover;
  if (box.rows.length > 0) {
    await (leftover ? leftovers.erase({ ...action, text: leftover }) : pane.write(stash!));
    const isEmpty = await poll(
      REPAINT_TIMEOUT_MS,
      async () => (await look()).box?.rows.length === 0,
    );
    if (!isEmpty) return { state: 'failed', reason: phrase('draft-in-the-way') };
  }

  let outcome: Outcome | undefined;
  let mayFollowDraft = false;
  try {
    await pane.write(bracketed(typing.pastes(action.text)));
    const pasted = await shownPaste(action, typing, inventory);
    // The submission brings back whatever is set aside, also what a person set aside earlier.
    mayFollowDraft = isDraftSetAside || (!!stash && !box.canStash);
    outcome = await submitPasted(action, evidence, pasted, submit, inventory);
    return outcome;
  } finally {
    if (outcome?.state !== 'done')
      await leftovers.add({ ...action, isDraftSetAside, mayFollowDraft });
  }
}

async function paneHolding(action: Send, inventory: Inventory): Promise<PaneView | undefined> {
  const now = await capturePane(inventory, action);
  const box = idlePrompt(now);
  return box && shows(box, action.text) ? now : undefined;
}

async function shownPaste(
  action: Send,
  { enterDelayMs }: Typing,
  inventory: Inventory,
): Promise<PaneView> {
  const holdingText = (): Promise<PaneView | undefined> => paneHolding(action, inventory);
  let pasted = await poll(REPAINT_TIMEOUT_MS, holdingText);
  // An agent that has only just started may not have read the paste yet.
  if (!pasted && idlePrompt(await capturePane(inventory, action))?.rows.length === 0)
    pasted = await poll(SLOW_PASTE_TIMEOUT_MS, holdingText);
  if (pasted && enterDelayMs) {
    await delay(enterDelayMs);
    pasted = await holdingText();
  }
  if (!pasted) throw new Refusal('pane-changed');
  return pasted;
}

async function submitPasted(
  action: Send,
  evidence: Evidence,
  pasted: PaneView,
  submit: string,
  inventory: Inventory,
): Promise<Outcome> {
  const recorded = (): Outcome | undefined => recordedOutcome(inventory, evidence);
  // Some versions drop an Enter that follows a paste closely. Only the Enter is ever repeated.
  // The usual key comes last, since the worker may have rejected the bindings or started before them.
  for (const key of [submit, submit, ENTER]) {
    await pasted.pane.write(key);
    if (await poll(ENTER_TIMEOUT_MS, recorded)) break;
    // An agent that has stirred since took the Enter, even if it has put the text back.
    const now = await paneHolding(action, inventory);
    if (now?.session.updatedAt !== pasted.session.updatedAt) break;
  }
  const outcome = await poll(TRANSCRIPT_TIMEOUT_MS, recorded);
  if (!outcome) throw new Refusal('not-in-transcript');
  return outcome;
}

function promptIn(
  now: PaneView,
  typing: Typing,
  leftoverIn: (box: PromptBox) => string | undefined,
): Prompt {
  if (now.unreachable) return { ...now, obstacle: now.unreachable };
  if (now.status === 'waiting') return { ...now, obstacle: phrase('wait-dialog') };
  if (now.status !== 'idle') return { ...now, obstacle: phrase('wait-busy') };
  const box = typing.promptBox(now.screen);
  if (!box) return { ...now, obstacle: phrase('wait-no-prompt') };
  // A person's draft is only ever set aside.
  const canBeEmptied =
    box.rows.length === 0 || leftoverIn(box) || (box.canStash && keysOf(now).stash);
  return canBeEmptied ? { ...now, box } : { ...now, obstacle: phrase('wait-draft') };
}

/** A draft is set aside only when nobody is in the middle of typing it. */
async function settledPrompt(look: () => Promise<Prompt>): Promise<Prompt> {
  let prompt = await look();
  // The status turns idle a moment before the screen is repainted.
  if (prompt.status === 'idle' && !prompt.box) {
    await delay(100);
    prompt = await look();
  }
  if (!prompt.box?.rows.length) return prompt;
  await delay(DRAFT_REST_MS);
  const { box, ...later } = await look();
  const isResting = !box?.rows.length || box.rows.join('\n') === prompt.box.rows.join('\n');
  if (box && isResting) return { ...later, box, obstacle: undefined };
  return { ...later, obstacle: later.obstacle ?? phrase('wait-draft') };
}
