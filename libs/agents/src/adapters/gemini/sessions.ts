import { statSync } from 'node:fs';
import type { Controls, SessionListener, WorkerAccess } from '../../contract/index.js';
import { DialogSessions, type DialogAgent } from '../../shared/sessions/dialogs.js';
import { geminiControls } from './controls.js';

/** A worker's entry has this status from a resumed start until its next hook. */
export const RESUMING = 'resuming';

/** Gemini can be controlled only by its keyboard. */
export class GeminiSessions extends DialogSessions {
  constructor(
    private readonly folder: string,
    agent: DialogAgent,
    listener: SessionListener,
  ) {
    super(agent, listener);
  }

  /** Gemini shows its prompt and runs the hook first. Then it takes the prompt away, and writes to the chat. */
  isLoading(localId: string): boolean {
    const { status, startedAt = 0 } = this.workers.worker(localId)?.entry ?? {};
    const path = status === RESUMING && this.transcript(localId)?.path;
    return !!path && (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < startedAt;
  }

  controls(localId: string, { keyboard }: WorkerAccess): Controls | undefined {
    const [session, transcript] = [this.get(localId), this.transcript(localId)];
    return (
      session &&
      transcript &&
      keyboard &&
      geminiControls(this.folder, session, transcript, keyboard)
    );
  }
}
