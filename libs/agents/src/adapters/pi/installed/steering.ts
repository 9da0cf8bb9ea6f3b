import type { Reply } from '../../../shared/installing/command-socket.js';
import type { PiApi, PiContext } from './pi-api.js';

/** Pi puts this between the messages that it moves to the editor, and before the draft. */
const GAP = '\n\n';

/** An interrupt moves what is queued into the editor, where a message from afar must not stay. */
export class Steering {
  private readonly queued: string[] = [];

  constructor(private readonly pi: PiApi) {
    pi.on('message_start', ({ message: { role, content } }) => {
      const text = Array.isArray(content) ? (content[0] as { text?: string })?.text : undefined;
      const index = this.queued.findIndex((each) => role === 'user' && each === text);
      if (index >= 0) this.queued.splice(index, 1);
    });
    pi.on('agent_end', (_, context) => {
      // After an error the queue stands, for the retry or the next prompt.
      if (!context.hasPendingMessages()) this.takeOutOfEditor(context);
    });
  }

  steer(text: string, context: PiContext): Reply {
    if (context.isIdle() || context.signal?.aborted) return { isDeclined: true };
    this.queued.push(text);
    this.pi.sendUserMessage(text, { deliverAs: 'steer' });
    return {};
  }

  private takeOutOfEditor({ ui }: PiContext): void {
    for (const text of this.queued.splice(0)) {
      const padded = `${GAP}${ui.getEditorText()}${GAP}`;
      const shown = `${GAP}${asInEditor(text)}${GAP}`;
      if (padded.includes(shown))
        ui.setEditorText(padded.replace(shown, GAP).slice(GAP.length, -GAP.length));
    }
  }
}

function asInEditor(text: string): string {
  return text.replaceAll(/\r\n?/g, '\n').replaceAll('\t', '    ');
}
