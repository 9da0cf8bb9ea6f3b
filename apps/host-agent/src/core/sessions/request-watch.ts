import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { OpenRequest } from '#agents';
import { workerId } from '#processes';
import type { LocalRequest } from '#protocol';
import { Pane, type Screen } from '#tmux';
import { log } from '../log.js';
import type { Inventory, Located } from './inventory.js';
import { withReplacedFiles } from './replaced-files.js';
import { subjectOf } from './request-subject.js';
import { UnknownRequests } from './unknown-requests.js';

/** A dialog is drawn a little after the status says that it is open. */
const RETRIES_MS = [10, 20, 50, 100, 300, 600, 1000];
/** A dialog ignores keys when it has only just appeared. */
const STARTUP_KEY_DELAY_MS = 2000;

export function requestIn(located: Located, screen: Screen | undefined): OpenRequest | undefined {
  const { adapter, source, session, isStarting } = located;
  if (!isStarting) return source.request?.(session.localId, screen);
  const open = screen && adapter.launching?.startupRequest?.(screen, session.cwd);
  return (
    open && {
      ...open,
      request: { ...open.request, id: `${workerId(session.process!)}-${open.request.id}` },
      readyAt: session.updatedAt + STARTUP_KEY_DELAY_MS,
      verdict: () => (source.get(session.localId)?.process ? 'accepted' : undefined),
    }
  );
}

/** Keeps track of what each waiting worker asks. Only those workers' panes are looked at. */
export class RequestWatch {
  private readonly open = new Map<string, LocalRequest>();
  private readonly unknown = new UnknownRequests();
  private readonly waiting = new Set<string>();
  /** The latest read of each session is noted, so that a slower, earlier one cannot overwrite it. */
  private readonly latestReads = new Map<string, object>();

  constructor(
    private readonly inventory: Inventory,
    private readonly changed: (localId: string) => void,
  ) {
    inventory.on('changed', (localId) => {
      if (inventory.find(localId)?.session.status === 'waiting') {
        this.waiting.add(localId);
        this.readUntilFound(localId).catch((error: unknown) =>
          log.failure('Reading a dialog', error),
        );
      } else {
        for (const each of [this.waiting, this.latestReads, this.open]) each.delete(localId);
        this.unknown.forget(localId);
      }
    });
  }

  of(localId: string): LocalRequest | undefined {
    return this.open.get(localId);
  }

  /** One dialog can follow another with no change in any file. */
  async sweep(): Promise<void> {
    await this.readRequests([...this.waiting]);
  }

  private async readUntilFound(localId: string): Promise<void> {
    for (const pause of [0, ...RETRIES_MS]) {
      if (pause > 0) await delay(pause);
      if (!this.waiting.has(localId)) return;
      const isLatest = await this.readRequests([localId]);
      if (!isLatest || this.open.has(localId)) return;
    }
  }

  private async readRequests(ids: string[]): Promise<boolean> {
    const read = {};
    for (const localId of ids) this.latestReads.set(localId, read);
    const captures = await Pane.captureAll(
      ids.flatMap((id) => this.inventory.find(id)?.pane ?? []),
    );
    const current = ids.filter((localId) => this.latestReads.get(localId) === read);
    for (const localId of current) {
      const located = this.inventory.find(localId);
      const screen = located?.pane && captures.get(located.pane)?.screen;
      const request = located && this.requestOf(located, screen);
      if (isDeepStrictEqual(request, this.open.get(localId))) continue;
      if (request) this.open.set(localId, request);
      else this.open.delete(localId);
      this.changed(localId);
    }
    return current.length > 0;
  }

  private requestOf(located: Located, screen: Screen | undefined): LocalRequest | undefined {
    const open = requestIn(located, screen);
    if (!open) return this.unknown.of(located, screen);
    const { localId, movedTo, cwd } = located.session;
    this.unknown.forget(localId);
    const { policy } = this.inventory;
    const request = withReplacedFiles(open, movedTo ?? cwd, (path) => policy.excludes(path));
    const subject = subjectOf(open, located, policy);
    return subject ? { ...request, subject } : request;
  }
}
