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
  /** This draft of a person's was set aside for it, and is to be in the prompt again. */
  readonly draft?: PromptBox;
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
  async add({ localId, worker, text, draft }: Leftover): Promise<void> {
    await this.settle(localId);
    const since = Date.now();
    this.watched.set(localId, { localId, worker, text, draft, since, inTurn: pLimit(1) });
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
    const { text, draft } = leftover;
    const isAlone = draft ? shows({ ...box, scrolled: false }, text) : shows(box, text);
    if (isAlone) await this.erase(leftover);
    else if (draft && shows(box, draft.rows.join('') + text))
      await this.eraseAfter(draft, leftover);
    else return Date.now() - leftover.idleSince! > RETURN_MS;

    if (!draft) return true;
    const view = await capturePane(inventory, leftover);
    const { stash } = keysOf(view);
    if (stash && idlePrompt(view)?.rows.length === 0) await view.pane.write(stash);
    return true;
  }

  /** An agent may bring the draft back and then put the text after it, so only that many letters go. */
  private async eraseAfter(draft: PromptBox, leftover: Leftover): Promise<void> {
    const letters = [...new Intl.Segmenter().segment(leftover.text.trim())].map(
      ({ segment }) => segment,
    );
    const kept = draft.rows.join('');
    const until = (isRight: (box: PromptBox) => boolean): Promise<PromptBox | undefined> =>
      poll(REPAINT_TIMEOUT_MS, async () => {
        const box = idlePrompt(await capturePane(this.watcher.inventory, leftover));
        return box && isRight(box) ? box : undefined;
      });
    const { pane } = this.watcher.inventory.locate(leftover.localId);
    // The first one proves that the cursor is at the end, and that the key erases.
    await pane!.write(BACKSPACE);
    if (!(await until((box) => shows(box, kept + letters.slice(0, -1).join(''))))) return;
    if (letters.length > 1) await pane!.write(BACKSPACE.repeat(letters.length - 1));
    const left = await until((box) => box.rows.length === 0 || shows(box, kept));
    if (left && left.rows.length > draft.rows.length) await pane!.write(BACKSPACE);
  }
}
