import { setTimeout as delay } from 'node:timers/promises';
import type { Channel, PromptBox, Typing } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll } from '#processes';
import { asTyped } from '#prompts';
import type { Outcome, Phrase } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { visibleLetters } from '#text';
import { bracketed } from '#tmux';
import type { Attempt } from '../../core/actions/performer.js';
import { capturePane, recheckPinned, type PaneView } from '../../core/actions/pinning.js';
import type { Core } from '../../core/core.js';
import type { Evidence } from '../../core/actions/journal.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { assertAttachable } from './attachments.js';

type Send = ActionOf<'send'>;
type Services = Pick<Core, 'inventory' | 'policy' | 'watcher' | 'journal'>;

export const DELIVERED: Outcome = { state: 'done', reason: phrase('delivered') };

const ENTER = '\r';
const ERASE_LINE = '\x15';
const ENTER_ATTEMPTS = 3;
/** A draft that changes within this time has somebody typing it. */
const DRAFT_REST_MS = 1000;
const REPAINT_TIMEOUT_MS = 5000;
/** This is long enough that an agent which is merely slow does not get a second Enter. */
const ENTER_TIMEOUT_MS = 2000;
const TRANSCRIPT_TIMEOUT_MS = 10_000;
const TURN_TIMEOUT_MS = 5000;

/** A prompt has either its box, ready for keys, or the reason why it is not. */
type Prompt = PaneView & ({ box: PromptBox; obstacle?: never } | { box?: never; obstacle: Phrase });

/** Gives one message to an idle agent, and reports it only once the transcript has it. */
export async function send(action: Send, attempt: Attempt, services: Services): Promise<Outcome> {
  const { inventory } = services;
  const { localId, text } = action;
  const { adapter, source, session } = await recheckPinned(inventory, action);
  if (asTyped(adapter.promptRules, text) !== text) throw new Refusal('text-not-as-shown');
  assertAttachable(action, services);

  const channel = source.channel?.(localId);
  if (!channel && !adapter.typing) throw new Refusal('not-taking-keys');
  const outcome = await (channel
    ? sendByChannel(action, attempt, inventory, channel)
    : typeIntoPane(action, attempt, services, adapter.typing!));
  return outcome.state === 'done'
    ? { ...outcome, turn: await turnAfter(session.turn, localId, inventory) }
    : outcome;
}

/** An agent may record a message as queued a moment before it begins the turn that answers it. */
async function turnAfter(
  earlier: string | undefined,
  localId: string,
  inventory: Inventory,
): Promise<string | undefined> {
  const latest = async (): Promise<string | undefined> =>
    (await inventory.recheck(localId).catch(() => undefined))?.session.turn;
  await poll(TURN_TIMEOUT_MS, async () => (await latest()) !== earlier);
  return latest();
}

async function sendByChannel(
  action: Send,
  attempt: Attempt,
  inventory: Inventory,
  channel: Channel,
): Promise<Outcome> {
  const { status } = inventory.locate(action.localId).session;
  if (status !== 'idle')
    return { state: 'waiting', reason: phrase(status === 'waiting' ? 'wait-dialog' : 'wait-busy') };
  const evidence = evidenceFor(action, inventory);
  attempt.begin(evidence);
  if ((await channel.send(action.text)) === 'declined') {
    attempt.retract();
    await inventory.recheck(action.localId);
    return { state: 'waiting', reason: phrase('wait-busy') };
  }
  if (await poll(TRANSCRIPT_TIMEOUT_MS, () => isInTranscript(inventory, evidence)))
    return DELIVERED;
  throw new Refusal('not-in-transcript');
}

async function typeIntoPane(
  action: Send,
  attempt: Attempt,
  services: Services,
  typing: Typing,
): Promise<Outcome> {
  const { inventory, watcher, journal } = services;
  const { localId, text } = action;
  const leftovers = (): string[] => journal.unsettledTexts(localId);
  const look = async (): Promise<Prompt> =>
    promptIn(await capturePane(inventory, action), typing, leftovers);
  const { box, obstacle, pane, status } = await settledPrompt(look);
  if (!box) {
    const isCleared = async (): Promise<boolean> => !(await look()).obstacle;
    watcher.obstacles.raise(localId, { reason: obstacle, status, isCleared });
    return { state: 'waiting', reason: obstacle };
  }

  // The worker may have changed its directory in a turn that ended only just now.
  assertAttachable(action, services);
  const evidence = evidenceFor(action, inventory);
  attempt.begin(evidence);
  if (box.rows.length > 0) {
    await pane.write(keyToEmpty(box, leftovers)!);
    const isEmpty = await poll(
      REPAINT_TIMEOUT_MS,
      async () => (await look()).box?.rows.length === 0,
    );
    if (!isEmpty) return { state: 'failed', reason: phrase('draft-in-the-way') };
  }
  await pane.write(bracketed(typing.pastes(text)));

  const holdsText = async (): Promise<boolean> => {
    const now = await capturePane(inventory, action);
    const shown = now.status === 'idle' && !now.unreachable && typing.promptBox(now.screen);
    return !!shown && shows(shown, text);
  };
  if (!(await poll(REPAINT_TIMEOUT_MS, holdsText))) throw new Refusal('pane-changed');

  if (typing.enterDelayMs) {
    await delay(typing.enterDelayMs);
    if (!(await holdsText())) throw new Refusal('pane-changed');
  }

  const hasArrived = (): boolean => isInTranscript(inventory, evidence);
  // Some versions drop an Enter that follows a paste closely. Only the Enter is ever repeated.
  for (let presses = 1; ; presses++) {
    await pane.write(ENTER);
    if (await poll(ENTER_TIMEOUT_MS, hasArrived)) return DELIVERED;
    if (presses === ENTER_ATTEMPTS || !(await holdsText())) break;
  }
  if (await poll(TRANSCRIPT_TIMEOUT_MS, hasArrived)) return DELIVERED;
  throw new Refusal('not-in-transcript');
}

function evidenceFor({ localId, text }: Send, inventory: Inventory): Evidence {
  return { localId, text, mark: inventory.locate(localId).source.transcript(localId)?.mark() ?? 0 };
}

export function isInTranscript(inventory: Inventory, { localId, mark, text }: Evidence): boolean {
  const prompts = inventory.find(localId)?.source.transcript(localId)?.promptsSince(mark) ?? [];
  return prompts.some((prompt) => visibleLetters(prompt) === visibleLetters(text));
}

function promptIn(now: PaneView, typing: Typing, leftovers: () => string[]): Prompt {
  if (now.unreachable) return { ...now, obstacle: now.unreachable };
  if (now.status === 'waiting') return { ...now, obstacle: phrase('wait-dialog') };
  if (now.status !== 'idle') return { ...now, obstacle: phrase('wait-busy') };
  const box = typing.promptBox(now.screen);
  if (!box) return { ...now, obstacle: phrase('wait-no-prompt') };
  if (box.rows.length > 0 && !keyToEmpty(box, leftovers))
    return { ...now, obstacle: phrase('wait-draft') };
  return { ...now, box };
}

/** A person's draft is only ever set aside. What a crash of ours left is erased, or it could block every later send. */
function keyToEmpty(box: PromptBox, leftovers: () => string[]): string | undefined {
  const isLeftover = box.rows.length === 1 && leftovers().some((text) => shows(box, text));
  return isLeftover ? ERASE_LINE : box.stashKey;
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

/** Says whether the box holds this text and nothing else, as far as it can be seen. */
function shows(box: PromptBox, text: string): boolean {
  const [shown, wanted] = [visibleLetters(box.rows.join('')), visibleLetters(text)];
  return shown === wanted || (box.scrolled && shown !== '' && wanted.endsWith(shown));
}
