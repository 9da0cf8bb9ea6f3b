import { phrase } from '#phrases';
import { snippet } from '#text';
import type {
  AgentSession,
  Channel,
  Controls,
  Environment,
  OpenRequest,
  SessionListener,
  Steer,
  WorkerAccess,
} from '../../contract/index.js';
import { ScriptLink } from '../../shared/installing/script-link.js';
import type { Store } from '../../shared/sessions/store.js';
import { StoredSessions } from '../../shared/sessions/stored-sessions.js';
import { PidFiles } from '../../shared/workers/pid-files.js';
import { controlsOf } from './controls.js';
import { pidFilesFolder, storePath } from './paths.js';
import { isHomeScreen, readPidFile, type PidFile } from './pid-file.js';
import type { PluginCommand } from './plugin-commands.js';
import { openRequest } from './requests.js';
import { SqliteStore } from './store.js';

/** The subcommands left out never hold a session. */
const COMMAND =
  /^(\S*\/)?\.?opencode(\.exe)?(?! (import|export|session|models|stats|auth|upgrade)( |$))( |$)/;

/** The store can have a prompt this long before the plugin hears that its turn has begun. */
const PID_FILE_LAG_MS = 5000;
/** OpenCode waits out any limit. A wait this long is a limit to a person, and no longer a retry. */
const LONG_WAIT_MS = 5 * 60_000;
/** During a try OpenCode only says that it is busy, so the retry is kept for this long after its time. */
const TRY_MS = 5000;

/** A process is the worker of the session on its screen, and is driven through its plugin. */
export class OpenCodeSessions extends StoredSessions {
  /** The key is the session on screen. */
  private readonly pidFiles: Map<string, PidFile>;
  private readonly retries = new Map<string, PidFile['retry']>();
  /** These are taken for busy or retrying for a while, and no file changes when that lapses. */
  private readonly aheadOfPidFile = new Set<string>();

  constructor(
    env: Environment,
    private readonly listener: SessionListener,
  ) {
    const pidFiles = new Map<string, PidFile>();
    const workers = ({ changed, failed }: SessionListener): PidFiles => {
      const noticed = (localId: string): void => {
        const before = pidFiles.get(localId)?.offScreen ?? [];
        const pid = registry.worker(localId)?.process.pid;
        const pidFile = pid === undefined ? undefined : readPidFile(pidFilesFolder(env), pid);
        if (pidFile?.sessionId === localId) pidFiles.set(localId, pidFile);
        else pidFiles.delete(localId);
        for (const each of new Set([localId, ...before, ...(pidFile?.offScreen ?? [])]))
          changed(each);
      };
      const registry = new PidFiles(pidFilesFolder(env), { changed: noticed, failed });
      return registry;
    };
    const store = (own: SessionListener): Store => new SqliteStore(storePath(env), own);
    super({ store, workers, command: COMMAND }, listener);
    this.pidFiles = pidFiles;
  }

  override async sweep(): Promise<void> {
    await super.sweep();
    const unsure = [...this.aheadOfPidFile];
    this.aheadOfPidFile.clear();
    for (const localId of unsure) this.listener.changed(localId);
  }

  override get(localId: string): AgentSession | undefined {
    const session = isHomeScreen(localId)
      ? undefined
      : this.withRetry(this.withTurnBegun(super.get(localId)));
    if (
      !session ||
      ![...this.pidFiles.values()].some(({ offScreen }) => offScreen.includes(localId))
    )
      return session;
    if (session.process) return { ...session, hasRival: true };
    return { ...session, status: 'busy', uncontrolled: phrase('off-screen') };
  }

  request(localId: string): OpenRequest | undefined {
    const [plugin, request] = [this.pluginOf(localId), this.pidFiles.get(localId)?.request];
    return plugin && request && openRequest(request, (command) => plugin.offer(command));
  }

  channel(localId: string): Channel | undefined {
    const plugin = this.pluginOf(localId);
    return (
      plugin && {
        send: (text) => plugin.offer({ kind: 'send', text }),
        interrupt: () => plugin.offer({ kind: 'interrupt' }),
      }
    );
  }

  steering(localId: string): Steer | undefined {
    const plugin = this.pluginOf(localId);
    if (!plugin || !this.pidFiles.get(localId)!.abilities.includes('steer')) return undefined;
    return (text) => plugin.offer({ kind: 'steer', text });
  }

  controls(localId: string, worker: WorkerAccess): Controls | undefined {
    const plugin = this.pluginOf(localId);
    return plugin && controlsOf(plugin, this.pidFiles.get(localId)!.abilities, worker);
  }

  private pluginOf(localId: string): ScriptLink<PluginCommand> | undefined {
    const socket = this.pidFiles.get(localId)?.socket;
    return socket ? new ScriptLink('OpenCode', socket, localId) : undefined;
  }

  private withRetry(session: AgentSession | undefined): AgentSession | undefined {
    if (!session) return undefined;
    const { localId, status } = session;
    const reported = this.pidFiles.get(localId)?.retry;
    const retry = reported ?? this.retries.get(localId);
    if (status !== 'busy' || !retry || (!reported && Date.now() > retry.next + TRY_MS)) {
      this.retries.delete(localId);
      return session;
    }
    this.retries.set(localId, retry);
    if (!reported) this.aheadOfPidFile.add(localId);
    const kind = retry.next - Date.now() > LONG_WAIT_MS ? 'limited' : 'retrying';
    return { ...session, problem: { kind, text: snippet(retry.message), until: retry.next } };
  }

  private withTurnBegun(session: AgentSession | undefined): AgentSession | undefined {
    if (session?.status !== 'idle' || !this.pidFiles.has(session.localId)) return session;
    const { isWorking, spokeAt = 0 } = this.store.get(session.localId)?.summary ?? {};
    if (!isWorking || Date.now() - spokeAt > PID_FILE_LAG_MS) return session;
    this.aheadOfPidFile.add(session.localId);
    return { ...session, status: 'busy' };
  }
}
