import QuickLRU from 'quick-lru';
import { z } from 'zod';
import type { Environment, SessionListener, Transcript } from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { textOf } from '../../shared/messages/content.js';
import type { StoredSessions } from '../../shared/sessions/stored-sessions.js';
import { PidFiles } from '../../shared/workers/pid-files.js';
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

export function sessions(env: Environment, listener: SessionListener): StoredSessions {
  let registry: PidFiles | undefined;
  return new RetryingSessions(
    {
      store: (own) => new PiStore(storeFolder(env), (localId) => !!registry?.worker(localId), own),
      workers: (own) => (registry = new PidFiles(pidFilesFolder(env), own, rememberPidFile)),
      command: /^pi *$/,
      statusOn,
    },
    listener,
  );
}
