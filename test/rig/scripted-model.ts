import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { refuse } from './model-errors.js';
import { geminiReply, WIRES, type Answer, type ModelRequest, type Turn } from './model-wires.js';

/**
 * A stand-in for the agents' models. The last line of the prompt decides what it does:
 *
 *   SAY text             answers with that text
 *   HOLD name            keeps the turn open until `release(name)`
 *   DRIP name text       streams that text, and then holds likewise
 *   TOOL Name {"a":1}    calls that tool, then reports its result
 *   FAIL how [name] [{"header":"value"}]
 *                        answers with an HTTP error until `release(name)`; `how` is a status, or
 *                        `limit` for a subscription's usage limit that ends at `limitEndsAt`
 *
 * Anything else is echoed.
 */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  /** A request whose messages are longer than this is refused as too long. */
  contextChars = Infinity;
  /** This is in epoch seconds, as the APIs give it. */
  limitEndsAt = Math.floor(Date.now() / 1000) + 7200;
  /** They go with every answer, as a subscription's quotas do. */
  headers: Record<string, string> = {};
  /** After a tool's result it makes the next of these calls, so that one turn can have many. */
  readonly furtherCalls: { tool: string; input: object }[] = [];
  private readonly released = new Set<string>();
  private readonly holds = new Map<string, { released: Promise<void>; release: () => void }>();
  private readonly server = createServer((request, response) => {
    this.serve(request, response).catch(() => response.destroy());
  });

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  release(name: string): void {
    this.released.add(name);
    this.hold(name).release();
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private hold(name: string): { released: Promise<void>; release: () => void } {
    let hold = this.holds.get(name);
    if (!hold) {
      let release!: () => void;
      hold = { released: new Promise<void>((resolve) => (release = resolve)), release };
      this.holds.set(name, hold);
    }
    return hold;
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // Gemini CLI asks for a summary of its chat without streaming.
    if (request.url?.endsWith(':generateContent')) {
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify(geminiReply({ text: 'Scripted' })));
      return;
    }
    const wire = WIRES.find(({ path }) => path.test(request.url ?? ''));
    if (request.method !== 'POST' || !wire) {
      response.writeHead(404).end('{}');
      return;
    }
    const body = (await json(request)) as ModelRequest;
    if (JSON.stringify(body.messages ?? '').length > this.contextChars) {
      const error = { type: 'invalid_request_error', message: 'prompt is too long' };
      response
        .writeHead(400, { 'content-type': 'application/json' })
        .end(JSON.stringify({ type: 'error', error }));
      return;
    }
    // Calls without tools are the agent's own housekeeping, such as making up a title.
    const isHousekeeping = !body.tools?.length && !JSON.stringify(body).includes('a side question');
    if (!isHousekeeping) this.requests.push(body);
    const turn = isHousekeeping ? undefined : wire.read(body as never);
    const [, how, name = '', headers = '{}'] =
      /\bFAIL (\d{3}|limit)(?: (\w\S*))?(?: (\{.*\}))?$/.exec(lastLineOf(turn)) ?? [];
    if (how && !this.released.has(name)) {
      refuse(response, how, this.limitEndsAt, JSON.parse(headers) as Record<string, string>);
      return;
    }
    response
      .writeHead(200, { ...this.headers, 'content-type': 'text/event-stream' })
      .flushHeaders();
    await wire.write(
      (event) =>
        response.write(
          `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
        ),
      turn ? this.answer(turn) : Promise.resolve({ text: 'Scripted' }),
      body,
    );
    response.end();
  }

  private async answer(turn: Turn): Promise<Answer> {
    if ('result' in turn)
      return this.furtherCalls.shift() ?? { text: `Result: ${JSON.stringify(turn.result)}` };
    const line = lastLineOf(turn);
    const [, verb, rest = ''] = /\b(SAY|HOLD|DRIP|TOOL) (.*)$/.exec(line) ?? [];
    if (verb === 'SAY') return { text: rest };
    if (verb === 'HOLD') {
      await this.hold(rest).released;
      return { text: `Released ${rest}` };
    }
    if (verb === 'DRIP') {
      const [, name = '', text] = /^(\S+) (.*)$/.exec(rest) ?? [];
      return {
        text: `${text}\n`,
        rest: this.hold(name).released.then(() => `Released ${name}`),
      };
    }
    if (verb === 'TOOL') {
      const [, name, input = '{}'] = /^(\S+) ?(.+)?$/.exec(rest) ?? [];
      return { tool: name!, input: JSON.parse(input) as object };
    }
    return { text: `Echo: ${line.slice(0, 200)}` };
  }
}

function lastLineOf(turn: Turn | undefined): string {
  return turn && 'prompt' in turn ? turn.prompt.trim().split('\n').at(-1)! : '';
}
