import { phrase } from '#phrases';
import type { AgentSession, Channel, OpenRequest, SessionListener } from '../adapter.js';
import { Registry } from '../registry.js';
import type { Store } from '../stored/store.js';
import { StoredSessions } from '../stored/stored-sessions.js';
import { isHomeScreen, noteOf, type Note } from './notes.js';
import { giveOrder } from './orders.js';
import { notesFolder } from './paths.js';
import { openRequest } from './requests.js';

/** The subcommands left out never hold a session. */
const COMMAND =
  /^(\S*\/)?\.?opencode(\.exe)?(?! (import|export|session|models|stats|auth|upgrade)( |$))( |$)/;

/** The store can have a prompt this long before the plugin hears that its turn has begun. */
const NOTE_LAG_MS = 5000;

/** A process is the worker of the session on its screen, and is driven through its plugin. */
export class OpenCodeSessions extends StoredSessions {
  /** By the session on screen. */
  private readonly notes: Map<string, Note>;
  private readonly summaries: Store;
  /** Shown as busy on the store's word alone. No file changes when that lapses. */
  private readonly aheadOfNote = new Set<string>();

  constructor(
    openStore: (listener: SessionListener) => Store,
    private readonly listener: SessionListener,
  ) {
    let summaries!: Store;
    const store = (own: SessionListener): Store => (summaries = openStore(own));
    const notes = new Map<string, Note>();
    const workers = ({ changed, failed }: SessionListener): Registry => {
      const noticed = (localId: string): void => {
        const before = notes.get(localId)?.offScreen ?? [];
        const pid = registry.worker(localId)?.process.pid;
        const note = pid === undefined ? undefined : noteOf(pid);
        if (note?.sessionId === localId) notes.set(localId, note);
        else notes.delete(localId);
        for (const each of new Set([localId, ...before, ...(note?.offScreen ?? [])])) changed(each);
      };
      const registry = new Registry(notesFolder(), { changed: noticed, failed });
      return registry;
    };
    super({ store, workers, command: COMMAND }, listener);
    [this.notes, this.summaries] = [notes, summaries];
  }

  override async sweep(): Promise<void> {
    await super.sweep();
    const unsure = [...this.aheadOfNote];
    this.aheadOfNote.clear();
    for (const localId of unsure) this.listener.changed(localId);
  }

  override get(localId: string): AgentSession | undefined {
    const session = isHomeScreen(localId) ? undefined : this.withTurnBegun(super.get(localId));
    if (!session || ![...this.notes.values()].some(({ offScreen }) => offScreen.includes(localId)))
      return session;
    if (session.process) return { ...session, contested: true };
    return { ...session, status: 'busy', uncontrolled: phrase('off-screen') };
  }

  override request(localId: string): OpenRequest | undefined {
    const { socket, request } = this.notes.get(localId) ?? {};
    if (!socket || !request) return undefined;
    return openRequest(request, (order) => giveOrder(socket, localId, order));
  }

  channel(localId: string): Channel | undefined {
    const socket = this.notes.get(localId)?.socket;
    if (!socket) return undefined;
    return {
      send: (text) => giveOrder(socket, localId, { kind: 'send', text }),
      interrupt: () => giveOrder(socket, localId, { kind: 'interrupt' }),
    };
  }

  private withTurnBegun(session: AgentSession | undefined): AgentSession | undefined {
    if (session?.status !== 'idle' || !this.notes.has(session.localId)) return session;
    const { isWorking, spokeAt = 0 } = this.summaries.get(session.localId)?.summary ?? {};
    if (!isWorking || Date.now() - spokeAt > NOTE_LAG_MS) return session;
    this.aheadOfNote.add(session.localId);
    return { ...session, status: 'busy' };
  }
}
