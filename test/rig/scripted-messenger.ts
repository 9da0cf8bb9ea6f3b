import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

export type Script =
  | { text: string; isCutOff?: boolean }
  | { calls: [tool: string, input: object][] }
  | { status: number };

export interface Heard {
  readonly path: string;
  readonly headers: IncomingHttpHeaders;
  readonly body: Record<string, unknown>;
}

type Said = Exclude<Script, { status: number }>;

/** The messenger's model, on loopback, in the wire format that the request's path asks for. */
export class ScriptedMessenger {
  readonly heard: Heard[] = [];
  /** Answers in order. A promise that never settles is a model that hangs. */
  readonly script: (Script | Promise<Script>)[] = [];
  private readonly server = createServer((request, response) => {
    void (async () => {
      const path = request.url!;
      this.heard.push({
        path,
        headers: request.headers,
        body: (await json(request)) as Heard['body'],
      });
      const next = await (this.script.shift() ?? { text: 'Nothing was scripted.' });
      response.writeHead('status' in next ? next.status : 200, {
        'content-type': 'application/json',
        'retry-after-ms': '10',
      });
      response.end(
        JSON.stringify(
          'status' in next ? { error: { message: 'scripted failure' } } : wire(path, next),
        ),
      );
    })();
  });

  static async start(): Promise<ScriptedMessenger> {
    const model = new ScriptedMessenger();
    await once(model.server.listen(0, '127.0.0.1'), 'listening');
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
  }

  /** Has the model answer its next call with these command lines. */
  commands(...lines: string[]): void {
    this.script.push({ calls: lines.map((line) => ['command', { line }]) });
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }
}

function wire(path: string, said: Said): object {
  const text = 'text' in said ? said.text : undefined;
  const isCutOff = 'text' in said && said.isCutOff;
  const calls = ('calls' in said ? said.calls : []).map(([name, input], index) => ({
    id: `call_${index}`,
    name,
    input,
  }));
  const usage = { input_tokens: 1, output_tokens: 1 };
  if (path.endsWith('/messages')) {
    const content = text
      ? [{ type: 'text', text }]
      : calls.map((call) => ({ type: 'tool_use', ...call }));
    return {
      type: 'message',
      id: 'msg',
      role: 'assistant',
      content,
      stop_reason: isCutOff ? 'max_tokens' : text ? 'end_turn' : 'tool_use',
      usage,
    };
  }
  if (path.endsWith('/responses')) {
    const output = text
      ? [
          {
            type: 'message',
            id: 'msg',
            role: 'assistant',
            content: [{ type: 'output_text', text, annotations: [] }],
          },
        ]
      : calls.map(({ id, name, input }) => ({
          type: 'function_call',
          id,
          call_id: id,
          name,
          arguments: JSON.stringify(input),
        }));
    const ending = isCutOff && { incomplete_details: { reason: 'max_output_tokens' } };
    return { id: 'response', created_at: 1, model: 'scripted', output, usage, ...ending };
  }
  const toolCalls = calls.map(({ id, name, input }) => ({
    id,
    type: 'function',
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = { role: 'assistant', content: text ?? null, tool_calls: toolCalls };
  return {
    id: 'completion',
    choices: [
      { index: 0, message, finish_reason: isCutOff ? 'length' : text ? 'stop' : 'tool_calls' },
    ],
  };
}
