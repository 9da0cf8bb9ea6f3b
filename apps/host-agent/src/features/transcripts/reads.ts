import { Refusal } from '#phrases';
import {
  LIMITS,
  pageCall,
  sliceCall,
  type CallInput,
  type MessagePage,
  type MessageSlice,
  type PaneScreen,
} from '#protocol';
import { stretch } from '#text';
import { screenText } from '#tmux';
import type { Inventory } from '../../core/sessions/inventory.js';

/** A session has no transcript until its first prompt. */
const NOTHING_YET: MessagePage = { messages: [], earlier: false, cursor: '', continues: false };

/** The hub's reads. None of them touches a worker. */
export class Reads {
  constructor(private readonly inventory: Inventory) {}

  page({ localId, ...query }: CallInput<typeof pageCall>): MessagePage {
    return (
      this.inventory.locate(localId).source.transcript(localId, query.subagent)?.page(query) ??
      NOTHING_YET
    );
  }

  async screen(localId: string): Promise<PaneScreen> {
    const { pane, session } = await this.inventory.recheck(localId);
    const capture = await pane?.capture();
    // Once the worker has gone, or is suspended, the pane shows somebody's shell.
    if (!capture || !session.process?.foreground) throw new Refusal('no-screen');
    const { screen, columns, rows } = capture;
    return { text: screenText(screen), ansi: screen.ansi, columns, rows };
  }

  slice({ localId, message, subagent, from, chars }: CallInput<typeof sliceCall>): MessageSlice {
    const text = this.inventory
      .locate(localId)
      .source.transcript(localId, subagent)
      ?.message(message)?.text;
    if (text === undefined) throw new Refusal('message-unknown', { id: message });
    return {
      text: stretch(text, from, Math.min(chars, LIMITS.sliceChars)),
      from,
      length: text.length,
    };
  }
}
