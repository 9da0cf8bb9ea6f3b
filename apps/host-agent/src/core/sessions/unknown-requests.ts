import { workerId } from '#processes';
import { LIMITS, type LocalRequest } from '#protocol';
import { clip } from '#text';
import { screenText, type Screen } from '#tmux';
import type { Located } from './inventory.js';

/** A known dialog is drawn, and its call recorded, well within this time of the worker's waiting. */
const GRACE_MS = 2000;

/** Makes a request of each wait that no adapter can read, so that none goes untold. */
export class UnknownRequests {
  private readonly appearances = new Map<string, { id: string; noticedAt: number }>();

  /** The id lasts until `forget`, so that moving about in a menu does not announce it again. */
  of({ source, session }: Located, screen: Screen | undefined): LocalRequest | undefined {
    const { localId, process } = session;
    const now = Date.now();
    const { reason = '', since = now } = source.waitOf?.(localId) ?? {};
    const { id, noticedAt } = this.appearances.get(localId) ?? {
      id: `unknown-${process ? workerId(process) : ''}-${since}`,
      noticedAt: now,
    };
    this.appearances.set(localId, { id, noticedAt });
    if (now - noticedAt < GRACE_MS) return undefined;
    // Behind a suspended worker, the pane shows somebody's shell.
    const shown = screen && process?.foreground ? screenText(screen) : '';
    const detail = shown.replace(/^\n+/, '').replace(/\n{3,}/g, '\n\n') || reason;
    return { id, kind: 'unknown', detail: clip(detail, LIMITS.requestChars - 1), partial: true };
  }

  forget(localId: string): void {
    this.appearances.delete(localId);
  }
}
