import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

interface Block {
  type: string;
  text?: string;
  name?: string;
  input?: unknown;
  content?: unknown;
}

export interface ModelRequest {
  model: string;
  tools?: { name: string }[];
  messages: { role: string; content: string | Block[] }[];
}

/**
 * A stand-in for the Anthropic Messages API. The last line of the prompt decides what it does:
 *
 *   SAY text             answers with that text
 *   HOLD name            keeps the turn open until `release(name)`
 *   DRIP name text       streams that text, and then holds likewise
 *   TOOL Name {"a":1}    calls that tool, then reports its result
 *
 * Anything else is echoed.
 */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  /** A request whose messages are longer than this is refused as too long. */
  contextChars = Infinity;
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
    if (request.method !== 'POST' || !/^\/v1\/messages(\?|$)/.test(request.url ?? '')) {
      response.writeHead(404).end('{}');
      return;
    }
    const body = (await json(request)) as ModelRequest;
    if (JSON.stringify(body.messages).length > this.contextChars) {
      const error = { type: 'invalid_request_error', message: 'prompt is too long' };
      response
        .writeHead(400, { 'content-type': 'application/json' })
        .end(JSON.stringify({ type: 'error', error }));
      return;
    }
    const send = (type: string, data: object): void => {
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send('message_start', {
      message: {
        id: `msg_${randomUUID()}`,
        type: 'message',
        role: 'assistant',
        model: body.model,
        content: [],
        usage: { input_tokens: 100, output_tokens: 1 },
      },
    });
    const { type, text, name, input, rest } = await this.answer(body);
    const isTool = type === 'tool_use';
    send('content_block_start', {
      index: 0,
      content_block: isTool
        ? { type, id: `toolu_${randomUUID().replaceAll('-', '')}`, name, input: {} }
        : { type, text: '' },
    });
    send('content_block_delta', {
      index: 0,
      delta: isTool
        ? { type: 'input_json_delta', partial_json: JSON.stringify(input) }
        : { type: 'text_delta', text },
    });
    if (rest)
      send('content_block_delta', { index: 0, delta: { type: 'text_delta', text: await rest } });
    send('content_block_stop', { index: 0 });
    send('message_delta', {
      delta: { stop_reason: isTool ? 'tool_use' : 'end_turn' },
      usage: { output_tokens: 20 },
    });
    send('message_stop', {});
    response.end();
  }

  private async answer(request: ModelRequest): Promise<Block & { rest?: Promise<string> }> {
    // Calls without tools are the agent's own housekeeping, such as making up a title.
    if (!request.tools?.length) return { type: 'text', text: 'Scripted' };
    this.requests.push(request);

    const content = request.messages.findLast(({ role }) => role === 'user')?.content ?? '';
    const blocks: Block[] =
      typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const prompt = blocks.findLast(({ text }) => text && !text.startsWith('<system-reminder>'));
    const result = blocks.find(({ type }) => type === 'tool_result');
    if (result && !prompt)
      return { type: 'text', text: `Result: ${JSON.stringify(result.content)}` };

    const line = prompt?.text?.trim().split('\n').at(-1) ?? '';
    const [, verb, rest = ''] = /\b(SAY|HOLD|DRIP|TOOL) (.*)$/.exec(line) ?? [];
    if (verb === 'SAY') return { type: 'text', text: rest };
    if (verb === 'HOLD') {
      await this.hold(rest).released;
      return { type: 'text', text: `Released ${rest}` };
    }
    if (verb === 'DRIP') {
      const [, name = '', text] = /^(\S+) (.*)$/.exec(rest) ?? [];
      return {
        type: 'text',
        text: `${text}\n`,
        rest: this.hold(name).released.then(() => `Released ${name}`),
      };
    }
    if (verb === 'TOOL') {
      const [, name, input = '{}'] = /^(\S+) ?(.+)?$/.exec(rest) ?? [];
      return { type: 'tool_use', name, input: JSON.parse(input) };
    }
    return { type: 'text', text: `Echo: ${line.slice(0, 200)}` };
  }
}
