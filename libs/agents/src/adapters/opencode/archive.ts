import { statSync } from 'node:fs';
import type {
  Archive,
  Batch,
  Log,
  ModelResponse,
  Passage,
  Provenance,
} from '../../contract/index.js';
import { stringIn } from '../../shared/jsonl/line-file.js';
import { countIn } from '../../shared/messages/content.js';
import { passageOf } from '../../shared/messages/passages.js';
import { messagesIn } from './messages.js';
import { Tables, type Outline, type Step } from './tables.js';

/** Rows change in place from the model's latest step on, so those are read again. */
interface Cursor {
  from?: Pick<Step, 'id' | 'at'>;
  /** These messages, from that step on, have been given already. */
  seen: string[];
}

const BATCH_STEPS = 100;
/** This is a guess, since measuring a session would mean reading it. */
const STEP_BYTES = 10_000;

/** A log is a session's rows, and its key the session's id. */
export class OpenCodeArchive implements Archive {
  private opened?: { tables: Promise<Tables>; inode: number };

  constructor(private readonly path: string) {}

  async *logs(): AsyncGenerator<Log> {
    const tables = await this.tables();
    for (let page = tables?.outlines(''); page?.length; page = tables!.outlines(page.at(-1)!.id))
      yield* page.map(logOf);
  }

  async logOf(localId: string): Promise<Log | undefined> {
    const outline = (await this.tables())?.outline(localId);
    return outline && logOf(outline);
  }

  async backlog({ key }: Log, cursor: string): Promise<number | undefined> {
    const [tables, { from }] = [await this.tables(), JSON.parse(cursor) as Cursor];
    return from && tables?.step(key, from.id) && tables.stepsFrom(key, from) * STEP_BYTES;
  }

  async read({ key }: Log, cursor: string | undefined): Promise<Batch> {
    const tables = (await this.tables())!;
    return tables.snapshot(() => {
      const given = JSON.parse(cursor ?? '{}') as Cursor;
      const isFirst = !given.from || !tables.step(key, given.from.id);
      const next: Cursor = isFirst ? { seen: [] } : given;
      const seen = new Set(next.seen);
      const provenance: Provenance = tables.ancestry(key);
      const [passages, responses]: [Passage[], ModelResponse[]] = [[], []];
      let [count, isLast] = [0, true];

      for (const step of tables.forward(key, next.from)) {
        if (step.info.role === 'assistant' || !next.from) {
          [next.from, next.seen] = [{ id: step.id, at: step.at }, []];
          isLast = count < BATCH_STEPS;
          if (!isLast) break;
        }
        count++;
        for (const passage of messagesIn(step).flatMap((each) => passageOf(each) ?? [])) {
          if (!seen.has(passage.message)) passages.push(passage);
          next.seen.push(passage.message);
        }
        const response = responseIn(step);
        if (!response) continue;
        responses.push(response);
        const { input, output, cacheRead, cacheWrite, model } = response;
        const context = step.info.summary === true ? 0 : input + output + cacheRead + cacheWrite;
        Object.assign(provenance, { context, model });
      }
      return { isFirst, isLast, cursor: JSON.stringify(next), provenance, passages, responses };
    });
  }

  private async tables(): Promise<Tables | undefined> {
    const inode = statSync(this.path, { throwIfNoEntry: false })?.ino;
    if (inode !== this.opened?.inode) {
      this.opened?.tables.then((tables) => tables.close()).catch(() => {});
      this.opened = inode === undefined ? undefined : { tables: Tables.open(this.path), inode };
    }
    const tables = await this.opened?.tables;
    return tables?.isBlank() ? undefined : tables;
  }
}

function logOf({ id, stamp, steps, createdAt }: Outline): Log {
  return { key: id, stamp: `${steps} ${stamp}`, bytes: steps * STEP_BYTES, createdAt };
}

function responseIn({ at, info: { tokens, time, modelID } }: Step): ModelResponse | undefined {
  const usage = {
    input: countIn(tokens?.input),
    output: countIn(tokens?.output) + countIn(tokens?.reasoning),
    cacheRead: countIn(tokens?.cache?.read),
    cacheWrite: countIn(tokens?.cache?.write),
  };
  if (!time?.completed || !Object.values(usage).some(Boolean)) return undefined;
  // A fork gives its copies new ids, but keeps their times.
  const key = [at, time.completed, ...Object.values(usage)].join();
  return { ...usage, key, at, model: stringIn(modelID) };
}
