import { createConnection } from 'node:net';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { phrase, Refusal } from '#phrases';
import { snippet } from '#text';
import type { CommandResult } from '../../contract/index.js';
import { Obstructed } from '../controls/obstructed.js';
import type { Reply } from './command-socket.js';

type Received = Omit<Reply, 'error' | 'ending'> & { error?: string };

const TIMEOUT_MS = 10_000;

export const ListedOption = z.object({
  name: z.string(),
  about: z.string().optional().catch(undefined),
});

/** This is the host's end of the socket of an installed script, for one session. */
export class ScriptLink<Command extends { kind: string }> {
  constructor(
    private readonly agentTitle: string,
    private readonly socket: string,
    private readonly sessionId: string,
  ) {}

  /** The script declines a command, and does nothing, if its session or status no longer fits it. */
  async offer(command: Command): Promise<'declined' | void> {
    const { error, isDeclined, isUnseen } = await this.open(command)();
    if (error) throw new Error(`${this.agentTitle} refused: ${error}`);
    if (isUnseen) throw new Refusal('not-in-transcript');
    if (isDeclined) return 'declined';
  }

  /** Resolves to the script's data, and fails in the ways that a control does. */
  async demand(command: Command): Promise<unknown> {
    return dataOf(await this.open(command)());
  }

  /** Resolves once a command that takes long has begun. */
  async start(command: Command): Promise<CommandResult> {
    const next = this.open(command);
    dataOf(await next());
    const ending = next().then(dataOf);
    return { ending: ending.then(() => ({})) };
  }

  /** Returns a reader of the replies, of which only the first has a time limit. */
  private open(command: Command): () => Promise<Received> {
    // The reader reports an error, and one that comes after the last reply is of no matter.
    const connection = createConnection(this.socket).on('error', () => {});
    const silence = (): Error => new Error(`${this.agentTitle} did not answer.`);
    connection.setTimeout(TIMEOUT_MS, () => connection.destroy(silence()));
    connection.write(`${JSON.stringify({ ...command, sessionId: this.sessionId })}\n`);
    const lines = createInterface({ input: connection })[Symbol.asyncIterator]();
    return async () => {
      const line = await lines.next();
      if (line.done) throw silence();
      connection.setTimeout(0).unref();
      return JSON.parse(line.value) as Received;
    };
  }
}

function dataOf({ error, isDeclined, isUnseen, data }: Received): unknown {
  if (error) throw new Refusal('command-refused', { output: snippet(error, 400) });
  if (isUnseen) throw new Refusal('command-unseen');
  if (isDeclined) throw new Obstructed(phrase('wait-busy'));
  return data;
}
