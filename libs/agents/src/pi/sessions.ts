import { join } from 'node:path';
import QuickLRU from 'quick-lru';
import { z } from 'zod';
import type { SessionListener, Transcript } from '../adapter.js';
import { textOf } from '../content.js';
import { History } from '../jsonl/history.js';
import { NOTES_FOLDER, Registry } from '../registry.js';
import { StoredSessions } from '../stored/stored-sessions.js';
import { agentFolder, storeFolder } from './folders.js';
import { conversation, facts, identify, messages, type Members } from './records.js';
import { statusOn } from './screen.js';

const Note = z.object({
  sessionId: z.string(),
  startedAt: z.number(),
  command: z.array(z.string()).min(1),
  args: z.array(z.string()),
  firstPrompt: z.unknown().optional(),
});

/** By session. A takeover needs the flags after the worker and its note have gone. */
export const notes = new QuickLRU<string, z.infer<typeof Note>>({ maxSize: 500 });

function rememberNote(content: unknown): unknown {
  const note = Note.safeParse(content).data;
  if (note && note.startedAt >= (notes.get(note.sessionId)?.startedAt ?? 0))
    notes.set(note.sessionId, note);
  return content;
}

/** Pi stores nothing before its first reply, so until then only the note shows that a prompt arrived. */
class PiHistory extends History<Members> {
  constructor(
    private readonly isLive: (localId: string) => boolean,
    listener: SessionListener,
  ) {
    super(
      { folder: storeFolder(), depth: 1, name: /\.jsonl$/, identify },
      { conversation, messages, facts },
      listener,
    );
  }

  override transcript(localId: string): Transcript | undefined {
    const prompt = notes.get(localId)?.firstPrompt;
    if (!prompt || !this.isLive(localId) || this.get(localId)?.summary.spokeAt)
      return super.transcript(localId);
    return {
      path: '',
      page: () => ({ messages: [], earlier: false, cursor: '', continues: false }),
      message: () => undefined,
      bytes: () => 0,
      mark: () => 0,
      promptsSince: () => [textOf(prompt)],
    };
  }
}

export function sessions(listener: SessionListener): StoredSessions {
  let registry: Registry | undefined;
  return new StoredSessions(
    {
      store: (heard) => new PiHistory((localId) => !!registry?.worker(localId), heard),
      workers: (heard) =>
        (registry = new Registry(join(agentFolder(), NOTES_FOLDER), heard, rememberNote)),
      command: /^pi *$/,
      statusOn,
    },
    listener,
  );
}
