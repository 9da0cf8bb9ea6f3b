import { createHash } from 'node:crypto';
import { Refusal } from '#phrases';
import { workerId, type ProcessInfo } from '#processes';
import { LIMITS, type Message } from '#protocol';
import { clip } from '#text';
import type { OpenRequest, Transcript } from '../adapter.js';
import type { Summary } from '../jsonl/summary.js';

/** A permission dialog, as the person at the desk sees it. */
export interface Dialog {
  /** What it asks, without its options or anything that animates. */
  readonly detail: string;
  /** False when the pane hides part of that, so that it cannot be approved from afar. */
  readonly isWhole: boolean;
  /** Allows this one call and no later one. Absent when the dialog has no such option. */
  readonly approveKey?: string;
  readonly denyKey: string;
}

const KEY_DELAY_MS = 300;

/** Requests that are read from a pane. One is known by its text and by the calls then unanswered. */
export class Dialogs {
  private readonly seen = new Map<string, { id: string; at: number; isPressed?: boolean }>();

  constructor(private readonly isRefusal: (result: Message) => boolean) {}

  request(
    process: ProcessInfo,
    dialog: Dialog,
    { openCalls = [], turn }: Partial<Summary>,
    transcript?: Transcript,
  ): OpenRequest {
    const { detail, isWhole, approveKey, denyKey } = dialog;
    const worker = workerId(process);
    // How much of a cut text shows can change with a repaint, and such a request can only be denied.
    const id = createHash('sha256')
      .update(JSON.stringify([worker, turn, openCalls, isWhole && detail]))
      .digest('hex');
    if (this.seen.get(worker)?.id !== id) this.seen.set(worker, { id, at: Date.now() });
    const sighting = this.seen.get(worker)!;
    const onlyCall = openCalls.length === 1 ? openCalls[0]!.id : undefined;
    return {
      request: {
        id,
        kind: 'permission',
        detail: clip(detail, LIMITS.requestChars - 1),
        partial: !isWhole || !approveKey || detail.length >= LIMITS.requestChars || undefined,
      },
      readyAt: sighting.at + KEY_DELAY_MS,
      nextKey: ({ kind }) => {
        // A second key might land in the next dialog, or in the prompt.
        if (sighting.isPressed) throw new Refusal('answer-not-seen');
        sighting.isPressed = true;
        return kind === 'approve' ? approveKey! : denyKey;
      },
      verdict: () => {
        const result =
          onlyCall &&
          transcript?.page({ last: 20 }).messages.findLast(({ resultOf }) => resultOf === onlyCall);
        return result ? (this.isRefusal(result) ? 'refused' : 'accepted') : undefined;
      },
    };
  }
}
