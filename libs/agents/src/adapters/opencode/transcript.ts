import type { Message, MessagePage, PageQuery } from '#protocol';
import type { Transcript } from '../../contract/index.js';
import { pageFitter, pageFrom } from '../../shared/messages/pages.js';
import { cursorAt, unseen } from './cursor.js';
import { messagesIn, stepIdOf } from './messages.js';
import type { Step, Tables } from './tables.js';

/** No model takes more, so counting stops here. */
const MOST_BYTES = 32 * 1024 * 1024;

export class OpenCodeTranscript implements Transcript {
  readonly path: string;

  constructor(
    private readonly tables: Tables,
    private readonly session: string,
  ) {
    this.path = tables.path;
  }

  page(query: PageQuery): MessagePage {
    return this.tables.snapshot(() => {
      const { from, last } = query;
      const cursor = cursorAt(this.tables.backward(this.session));
      if (from !== undefined) return pageFrom(this.forward(from), from, last, cursor);
      const { messages, ...rest } = this.latest(query);
      return { ...rest, messages: messages.reverse().map(pageFitter()).reverse(), cursor };
    });
  }

  message(id: string): Message | undefined {
    const step = this.tables.step(this.session, stepIdOf(id));
    return step && messagesIn(step).find((message) => message.id === id);
  }

  bytes(): number {
    let bytes = 0;
    for (const step of this.remembered()) {
      bytes += JSON.stringify(step).length;
      if (bytes > MOST_BYTES) break;
    }
    return bytes;
  }

  /** Yields the steps that the model would still be given, newest first. */
  *remembered(): Generator<Step> {
    let isSummarised = false;
    let keptFrom: unknown;
    for (const step of this.tables.backward(this.session)) {
      yield step;
      isSummarised ||= step.info.summary === true && !!step.info.finish && !step.info.error;
      const compaction = step.parts.find(({ part }) => part.type === 'compaction');
      if (isSummarised && compaction) keptFrom ??= compaction.part.tail_start_id ?? step.id;
      if (step.id === keptFrom) return;
    }
  }

  mark(): number {
    const [newest] = this.tables.backward(this.session);
    return newest?.at ?? 0;
  }

  promptsSince(mark: number): string[] {
    return promptsIn(this.stepsSince(mark));
  }

  /** A prompt is stored at once, and has reached the model when it or a later one has a response. */
  deliveredSince(mark: number): string[] {
    const steps = this.stepsSince(mark);
    const answered = new Set(steps.map(({ info }) => info.parentID));
    return promptsIn(steps.slice(0, steps.findLastIndex(({ id }) => answered.has(id)) + 1));
  }

  private stepsSince(mark: number): Step[] {
    const steps: Step[] = [];
    for (const step of this.tables.backward(this.session)) {
      if (step.at <= mark) break;
      steps.unshift(step);
    }
    return steps;
  }

  private latest({ last, before, after }: PageQuery): Omit<MessagePage, 'cursor'> {
    const followed = after === undefined ? undefined : stepIdOf(after);
    // The cursor's step may hold any number of messages that were seen, so they are not counted.
    const most = last + (Number(after?.split('.')[1]) || 0);
    const messages: Message[] = [];
    let isWaitingForCursor = followed !== undefined;
    for (const [stepId, own] of this.backward(before)) {
      messages.unshift(...own);
      if (stepId === followed) {
        const fresh = unseen(after!, messages);
        if (fresh && fresh.length <= last)
          return { messages: fresh, earlier: true, continues: true };
        isWaitingForCursor = false;
      }
      if (messages.length > (isWaitingForCursor ? most : last)) break;
    }
    const earlier = messages.length > last;
    return { messages: messages.slice(-last), earlier, continues: followed === '' && !earlier };
  }

  private *forward(id: string): Generator<Message[]> {
    const from = this.tables.step(this.session, stepIdOf(id));
    if (from) for (const step of this.tables.forward(this.session, from)) yield messagesIn(step);
  }

  private *backward(before: string | undefined): Generator<[string, Message[]]> {
    const from =
      before === undefined ? undefined : this.tables.step(this.session, stepIdOf(before));
    if (before !== undefined && !from) return;
    if (from) {
      const messages = messagesIn(from);
      const index = messages.findIndex(({ id }) => id === before);
      yield [from.id, messages.slice(0, Math.max(index, 0))];
    }
    for (const step of this.tables.backward(this.session, from)) yield [step.id, messagesIn(step)];
  }
}

function promptsIn(steps: Step[]): string[] {
  return steps.flatMap(messagesIn).flatMap(({ role, text }) => (role === 'user' ? text : []));
}
