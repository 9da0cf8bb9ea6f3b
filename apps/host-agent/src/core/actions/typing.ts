import { setTimeout as delay } from 'node:timers/promises';
import type { PromptBox, Typing } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import type { Outcome, Phrase } from '#protocol';
import { bracketed, type Screen } from '#tmux';
import type { Inventory } from '../sessions/inventory.js';
import type { Watcher } from '../sessions/watcher.js';
import type { Journal } from './journal.js';
import { idlePrompt, shows, type Leftovers } from './leftovers.js';
import { capturePane, keysOf, type PaneView, type Pin } from './pinning.js';

export interface TypingServices {
  readonly inventory: Inventory;
  readonly watcher: Watcher;
  readonly journal: Journal;
  readonly leftovers: Leftovers;
}

/** This is one text to be typed into a worker's prompt and submitted. */
export interface Entry extends Pin {
  readonly text: string;
  /** It is typed during a turn too, which is safe only for some versions of an agent. */
  readonly isMidTurn?: boolean;
  /** Where Enter would take a completion, this must see the first word on offer as it stands. */
  readonly isExact?: (screen: Screen) => boolean;
  /** It is called just before the first key. What it gives says how it ended, once the agent has shown that. */
  readonly begin: () => Evidence;
}

type Evidence = () => Outcome | undefined | Promise<Outcome | undefined>;

export const EVIDENCE_TIMEOUT_MS = 10_000;

const ENTER = '\r';
/** A draft that changes within this time has somebody typing it. */
const DRAFT_REST_MS = 1000;
const REPAINT_TIMEOUT_MS = 5000;
const SLOW_PASTE_TIMEOUT_MS = 15_000;
/** This is long enough that an agent which is merely slow does not get a second Enter. */
const ENTER_TIMEOUT_MS = 2000;

/** A prompt has either its box, ready for keys, or the reason why it is not. */
type Prompt = PaneView & ({ box: PromptBox; obstacle?: never } | { box?: never; obstacle: Phrase });

/** Types a text into an empty prompt. If that fails, the prompt is left as it was found. */
export async function typeIntoPane(
  entry: Entry,
  { inventory, watcher, journal, leftovers }: TypingServices,
  typing: Typing,
): Promise<Outcome> {
  const { localId, worker } = entry;
  // What a crash of ours left is erased, or it could block every later send.
  const leftoverIn = (box: PromptBox): string | undefined =>
    journal.unsettledTexts(localId).find((text) => shows(box, text));
  const look = async (): Promise<Prompt> =>
    promptIn(await capturePane(inventory, entry), entry, typing, leftoverIn);
  if (inventory.locate(localId).session.status === 'idle') await leftovers.settle(localId);
  const prompt = await settledPrompt(look);
  const { box, obstacle, pane, status } = prompt;
  if (!box) {
    const isCleared = async (): Promise<boolean> => !(await look()).obstacle;
    watcher.obstacles.raise(localId, { reason: obstacle, status, isCleared });
    return { state: 'waiting', reason: obstacle };
  }

  const { submit, stash } = keysOf(prompt);
  if (!submit) throw new Refusal('key-unbound');
  const evidence = entry.begin();
  const leftover = leftoverIn(box);
  const isDraftSetAside = box.rows.length > 0 && !leftover;
  if (box.rows.length > 0) {
    await (leftover ? leftovers.erase({ localId, worker, text: leftover }) : pane.write(stash!));
    const isEmpty = await poll(
      REPAINT_TIMEOUT_MS,
      async () => (await look()).box?.rows.length === 0,
    );
    if (!isEmpty) return { state: 'failed', reason: phrase('draft-in-the-way') };
  }

  let outcome: Outcome | undefined;
  let mayFollowDraft = false;
  let text = entry.isExact ? /^\S+/.exec(entry.text)![0] : entry.text;
  try {
    if (entry.isExact) {
      await pane.write(bracketed([text]));
      const isOffered = async (): Promise<boolean> =>
        entry.isExact!((await capturePane(inventory, entry)).screen);
      if (!(await poll(REPAINT_TIMEOUT_MS, isOffered)))
        return { state: 'failed', reason: phrase('command-not-offered', { name: text }) };
      // The space closes the list of completions.
      const rest = entry.text.slice(text.length) || ' ';
      text = entry.text;
      await pane.write(bracketed(typing.pastes(rest)));
    } else await pane.write(bracketed(typing.pastes(text)));
    const pasted = await shownPaste(entry, typing, inventory);
    // The submission brings back whatever is set aside, also what a person set aside earlier.
    mayFollowDraft = isDraftSetAside || (!!stash && !box.canStash);
    outcome = await submitPasted(entry, evidence, pasted, submit, inventory);
    return outcome;
  } finally {
    if (outcome?.state !== 'done' && outcome?.state !== 'queued')
      await leftovers.add({ localId, worker, text, isDraftSetAside, mayFollowDraft });
  }
}

async function paneHolding(entry: Entry, inventory: Inventory): Promise<PaneView | undefined> {
  const now = await capturePane(inventory, entry);
  const box =
    entry.isMidTurn && !now.unreachable
      ? now.adapter.typing?.filledBox?.(now.screen)
      : idlePrompt(now);
  return box && shows(box, entry.text) ? now : undefined;
}

async function shownPaste(
  entry: Entry,
  { enterDelayMs }: Typing,
  inventory: Inventory,
): Promise<PaneView> {
  const holdingText = (): Promise<PaneView | undefined> => paneHolding(entry, inventory);
  let pasted = await poll(REPAINT_TIMEOUT_MS, holdingText);
  // An agent that has only just started may not have read the paste yet.
  if (!pasted && idlePrompt(await capturePane(inventory, entry))?.rows.length === 0)
    pasted = await poll(SLOW_PASTE_TIMEOUT_MS, holdingText);
  if (pasted && enterDelayMs) {
    await delay(enterDelayMs);
    pasted = await holdingText();
  }
  if (!pasted) throw new Refusal('pane-changed');
  return pasted;
}

async function submitPasted(
  entry: Entry,
  evidence: Evidence,
  pasted: PaneView,
  submit: string,
  inventory: Inventory,
): Promise<Outcome> {
  // Some versions drop an Enter that follows a paste closely. Only the Enter is ever repeated.
  // The usual key comes last, since the worker may have rejected the bindings or started before them.
  // During a turn, a second one could find the box emptied by the first, and a dialog in its place.
  for (const key of pasted.status === 'idle' ? [submit, submit, ENTER] : [submit]) {
    await pasted.pane.write(key);
    const outcome = await poll(ENTER_TIMEOUT_MS, evidence);
    if (outcome) return outcome;
    // An agent that has stirred since took the Enter, even if it has put the text back.
    const now = await paneHolding(entry, inventory);
    if (now?.session.updatedAt !== pasted.session.updatedAt) break;
  }
  const outcome = await poll(EVIDENCE_TIMEOUT_MS, evidence);
  if (!outcome) throw new Refusal('not-in-transcript');
  return outcome;
}

function promptIn(
  now: PaneView,
  { isMidTurn }: Entry,
  typing: Typing,
  leftoverIn: (box: PromptBox) => string | undefined,
): Prompt {
  const isIdle = now.status === 'idle';
  if (now.unreachable) return { ...now, obstacle: now.unreachable };
  if (now.status === 'waiting') return { ...now, obstacle: phrase('wait-dialog') };
  if (!isIdle && !isMidTurn) return { ...now, obstacle: phrase('wait-busy') };
  const box = typing.promptBox(now.screen);
  if (!box) return { ...now, obstacle: phrase('wait-no-prompt') };
  // A person's draft is only ever set aside, and only while no dialog can open meanwhile.
  const canBeEmptied =
    box.rows.length === 0 || (isIdle && (leftoverIn(box) || (box.canStash && keysOf(now).stash)));
  return canBeEmptied ? { ...now, box } : { ...now, obstacle: phrase('wait-draft') };
}

/** A draft is set aside only when nobody is in the middle of typing it. */
async function settledPrompt(look: () => Promise<Prompt>): Promise<Prompt> {
  let prompt = await look();
  // The status changes a moment before the screen is repainted.
  if (prompt.status !== 'waiting' && prompt.obstacle?.key !== 'wait-busy' && !prompt.box) {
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
