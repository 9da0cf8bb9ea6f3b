import type { Controls, SessionListener, WorkerAccess } from '../../contract/index.js';
import { DialogSessions, type DialogAgent } from '../../shared/sessions/dialogs.js';
import { geminiControls } from './controls.js';

/** Gemini can be controlled only by its keyboard. */
export class GeminiSessions extends DialogSessions {
  constructor(
    private readonly folder: string,
    agent: DialogAgent,
    listener: SessionListener,
  ) {
    super(agent, listener);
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
