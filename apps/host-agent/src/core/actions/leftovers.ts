import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import QuickLRU from 'quick-lru';
import type { PromptBox } from '#agents';
import { poll } from '#processes';
import { visibleLetters } from '#text';
import type { Policy } from '../policy/policy.js';
import type { Watcher } from '../sessions/watcher.js';
import { capturePane, keysOf, type PaneView, type Pin } from './pinning.js';

/** A leftover is a text that an action of ours put in a prompt, or had the agent put back. */
interface Leftover extends Pin {
  readonly text: string;
  /** A person's draft was set aside for it, and is to be in the prompt again. */
  readonly isDraftSetAside?: boolean;
  /** The agent may have brought a draft back, and put the text after it. */
  readonly mayFollowDraft?: boolean;
}

/** An agent puts a text back within this time of turning idle. */
const RETURN_MS = 4000;
/** After this, the next send is left to find it. */
const WATCH_MS = 3_600_000;
/** Pressed again within this time, the key that empties a prompt would end the agent. */
const DOUBLE_PRESS_MS = 3500;
const REPAINT_TIMEOUT_MS = 5000;
const BACKSPACE = '\x7f';

/** Says whether the box holds this text and nothing else, as far as it can be seen. */
export function shows(box: PromptBox, text: string): boolean {
  const [shown, wanted] = [visibleLetters(box.rows.join('')), visibleLetters(text)];
  return shown !== '' && (shown === wanted || (box.scrolled && wanted.endsWith(shown)));
}

function endsWith(box: PromptBox, text: string): boolean {
  return shows(box, text) || visibleLetters(box.rows.join('')).endsWith(visibleLetters(text));
}

/** Counts the letters at the end of a text that fit in what the box shows, with the spaces among them. */
function countShown(box: PromptBox, letters: readonly string[]): number {
  let room = visibleLetters(box.rows.join('')).length;
  const firstHidden = letters.findLastIndex((each) => (room -= visibleLetters(each).length) < 0);
  return letters.length - 1 - firstHidden;
}

/** Returns the prompt only while a key would go to it and to nothing else. */
export function idlePrompt({
  adapter,
  status,
  unreachable,
  screen,
}: PaneView): PromptBox | undefined {
  return status === 'idle' && !unreachable ? adapter.typing?.promptBox(screen) : undefined;
}

/** Erases leftovers as soon as that is safe. A prompt with anything else in it is never touched. */
export class Leftovers {
  private readonly watched = new Map<
    string,
    Leftover & { since: number; idleSince?: number; inTurn: LimitFunction }
  >();
  private readonly erasedAt = new QuickLRU<string, number>({ maxSize: 1000 });

  constructor(
    private readonly watcher: Watcher,
    private readonly policy: Pick<Policy, 'mode'>,
  ) {
    watcher.on('sweep', () => {
      for (const [localId, { inTurn }] of this.watched)
        if (inTurn.activeCount === 0) void this.review(localId);
    });
  }

  /** Erases it now if it shows. A dialog may hide it, or the agent be slow, so it is watched for too. */
  async add(leftover: Leftover): Promise<void> {
    const { localId } = leftover;
    await this.settle(localId);
    this.watched.set(localId, { ...leftover, since: Date.now(), inTurn: pLimit(1) });
    await this.review(localId);
  }

  /** Makes a last attempt and stops watching, so that the caller has the keyboard to itself. */
  async settle(localId: string): Promise<void> {
    await this.review(localId);
    const last = this.watched.get(localId);
    this.watched.delete(localId);
    await last?.inTurn(() => {});
  }

  /** Empties the prompt if it holds just this text, and says whether it did. */
  async erase(leftover: Leftover): Promise<boolean> {
    const { localId, text } = leftover;
    const look = (): Promise<PaneView> => capturePane(this.watcher.inventory, leftover);
    await delay(Math.max(0, (this.erasedAt.get(localId) ?? 0) + DOUBLE_PRESS_MS - Date.now()));
    const view = await look();
    const [box, { clear }] = [idlePrompt(view), keysOf(view)];
    if (!box || !clear || !shows(box, text)) return false;
    await view.pane.write(clear);
    const isEmpty = await poll(
      REPAINT_TIMEOUT_MS,
      async () => idlePrompt(await look())?.rows.length === 0,
    );
    this.erasedAt.set(localId, Date.now());
    return !!isEmpty;
  }

  private async review(localId: string): Promise<void> {
    const leftover = this.watched.get(localId);
    await leftover?.inTurn(async () => {
      if (this.watched.get(localId) !== leftover) return;
      // A worker that has gone took its prompt with it.
      const isOver = await this.attempt(leftover).catch(() => true);
      if (isOver || Date.now() - leftover.since > WATCH_MS) this.watched.delete(localId);
    });
  }

  private async attempt(leftover: Leftover & { idleSince?: number }): Promise<boolean> {
    const { inventory } = this.watcher;
    if (this.policy.mode === 'read-only') return true;
    const box = idlePrompt(await capturePane(inventory, leftover));
    leftover.idleSince = box && (leftover.idleSince ?? Date.now());
    if (!box) return false;
    const { text, isDraftSetAside, mayFollowDraft } = leftover;
    // A long text would hide the draft above it.
    if (shows(mayFollowDraft ? { ...box, scrolled: false } : box, text)) await this.erase(leftover);
    else if (mayFollowDraft && endsWith(box, text)) await this.eraseFromEnd(box, leftover);
    else return Date.now() - leftover.idleSince! > RETURN_MS;

    if (!isDraftSetAside) return true;
    const view = await capturePane(inventory, leftover);
    const { stash } = keysOf(view);
    if (stash && idlePrompt(view)?.rows.length === 0) await view.pane.write(stash);
    return true;
  }

  /** Erases only letters that it has just seen to be the text's, so that a draft before them stays whole. */
  private async eraseFromEnd(first: PromptBox, leftover: Leftover): Promise<void> {
    const { inventory } = this.watcher;
    const letters = [...new Intl.Segmenter().segment(leftover.text.trim())].map(
      ({ segment }) => segment,
    );
    const { pane } = inventory.locate(leftover.localId);
    const rowsOf = (box: PromptBox): string => box.rows.join('\n');
    // The line break that the agent put between the two is all that is left at the end.
    const isAsWanted = (box: PromptBox): boolean =>
      letters.length > 0 ? endsWith(box, letters.join('')) : !box.rows.at(-1);
    let box: PromptBox | undefined = first;
    // The first one alone proves that the cursor is at the end, and that the key erases.
    for (let count = 1; box && count > 0; count = box ? countShown(box, letters) : 0) {
      const before: string = rowsOf(box);
      await pane!.write(BACKSPACE.repeat(count));
      letters.splice(-count);
      box = await poll(REPAINT_TIMEOUT_MS, async () => {
        const now = idlePrompt(await capturePane(inventory, leftover));
        return now && rowsOf(now) !== before && isAsWanted(now) ? now : undefined;
      });
    }
    if (box && letters.length === 0 && box.rows.length > 1) await pane!.write(BACKSPACE);
  }
}
