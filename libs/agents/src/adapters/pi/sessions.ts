import QuickLRU from 'quick-lru';
import { z } from 'zod';
import type {
  Controls,
  Environment,
  SessionListener,
  Steer,
  Transcript,
  WorkerAccess,
} from '../../contract/index.js';
import { ScriptLink } from '../../shared/installing/script-link.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { textOf } from '../../shared/messages/content.js';
import type { StoredSessions } from '../../shared/sessions/stored-sessions.js';
import { PidFiles } from '../../shared/workers/pid-files.js';
import { piCommands } from './commands.js';
import type { ExtensionCommand } from './extension-commands.js';
import { pidFilesFolder, storeFolder } from './folders.js';
import { conversation, facts, identify, messages, prompts, type JsonObject } from './records.js';
import { RetryingSessions } from './retrying-sessions.js';
import { statusOn } from './screen.js';

const PidFile = z.object({
  sessionId: z.string(),
  startedAt: z.number(),
  command: z.array(z.string()).min(1),
  args: z.array(z.string()),
  firstPrompt: z.unknown().optional(),
  /** A worker keeps the extension that it started with, and an older one has no socket. */
  socket: z.string().optional(),
});

/** These are kept by session, since a takeover needs the flags after the worker and its file have gone. */
export const pidFiles = new QuickLRU<string, z.infer<typeof PidFile>>({ maxSize: 500 });

function rememberPidFile(content: unknown): unknown {
  const pidFile = PidFile.safeParse(content).data;
  if (pidFile && pidFile.startedAt >= (pidFiles.get(pidFile.sessionId)?.startedAt ?? 0))
    pidFiles.set(pidFile.sessionId, pidFile);
  return content;
}

/** Pi stores nothing before its first reply, so until then only the pid file has the prompt. */
class PiStore extends JsonlStore<JsonObject> {
  constructor(
    folder: string,
    private readonly isLive: (localId: string) => boolean,
    listener: SessionListener,
  ) {
    super(
      { folder, depth: 1, name: /\.jsonl$/, identify },
      { conversation, messages, prompts, facts },
      listener,
    );
  }

  override transcript(localId: string): Transcript | undefined {
    const prompt = pidFiles.get(localId)?.firstPrompt;
    if (!prompt || !this.isLive(localId) || this.get(localId)?.summary.spokeAt)
      return super.transcript(localId);
    return {
      path: '',
      page: () => ({ messages: [], earlier: false, cursor: '', continues: false }),
      message: () => undefined,
      bytes: () => 0,
      mark: () => 0,
      promptsSince: () => [textOf(prompt)],
      deliveredSince: () => [textOf(prompt)],
    };
  }
}

/** Ordinary messages and interrupts are typed. The extension does what the keyboard cannot do safely. */
class PiSessions extends RetryingSessions {
  steering(localId: string): Steer | undefined {
    const extension = this.extensionOf(localId);
    return extension && ((text) => extension.offer({ kind: 'steer', text }));
  }

  /** Every way to switch Pi's model also saves it as the user's default, and Pi has no modes. */
  controls(localId: string, worker: WorkerAccess): Controls | undefined {
    const extension = this.extensionOf(localId);
    return extension && { commands: piCommands(extension, worker, () => this.transcript(localId)) };
  }

  private extensionOf(localId: string): ScriptLink<ExtensionCommand> | undefined {
    const socket = this.workers.worker(localId) && pidFiles.get(localId)?.socket;
    return socket ? new ScriptLink('Pi', socket, localId) : undefined;
  }
}

export function sessions(env: Environment, listener: SessionListener): StoredSessions {
  let registry: PidFiles | undefined;
  return new PiSessions(
    {
      store: (own) => new PiStore(storeFolder(env), (localId) => !!registry?.worker(localId), own),
      workers: (own) => (registry = new PidFiles(pidFilesFolder(env), own, rememberPidFile)),
      command: /^pi *$/,
      statusOn,
    },
    listener,
  );
}
