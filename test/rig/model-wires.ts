// The three model APIs that the agents speak, each as far as the scripted model needs it.
import { randomUUID } from 'node:crypto';

export type Turn = { prompt: string } | { result: unknown };
export type Answer = { text: string; rest?: Promise<string> } | { tool: string; input: object };
type Emit = (event: { type?: string; [field: string]: unknown }) => void;

export interface Wire {
  readonly path: RegExp;
  /** The last thing said to the model. */
  read(body: never): Turn;
  write(emit: Emit, answer: Promise<Answer>, body: { model?: string }): Promise<void>;
}

interface Block {
  type: string;
  text?: string;
  content?: unknown;
}

export interface ModelRequest {
  model: string;
  tools?: { name: string }[];
  messages: { role: string; content: string | Block[] }[];
}

const unique = (prefix: string): string => `${prefix}_${randomUUID().replaceAll('-', '')}`;

const anthropic: Wire = {
  path: /^\/v1\/messages(\?|$)/,
  read({ messages }: ModelRequest) {
    const content = messages.findLast(({ role }) => role === 'user')?.content ?? '';
    const blocks: Block[] =
      typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const prompt = blocks.findLast(({ text }) => text && !text.startsWith('<system-reminder>'));
    const result = blocks.find(({ type }) => type === 'tool_result');
    return result && !prompt ? { result: result.content } : { prompt: prompt?.text ?? '' };
  },
  async write(emit, coming, { model }) {
    const usage = { input_tokens: 100, output_tokens: 1 };
    emit({
      type: 'message_start',
      message: { id: unique('msg'), type: 'message', role: 'assistant', model, content: [], usage },
    });
    const inBlock = (type: string, rest?: object): void =>
      emit({ type: `content_block_${type}`, ...rest, index: 0 });
    const answer = await coming;
    if ('tool' in answer) {
      inBlock('start', {
        content_block: { type: 'tool_use', id: unique('toolu'), name: answer.tool, input: {} },
      });
      inBlock('delta', {
        delta: { type: 'input_json_delta', partial_json: JSON.stringify(answer.input) },
      });
    } else {
      inBlock('start', { content_block: { type: 'text', text: '' } });
      inBlock('delta', { delta: { type: 'text_delta', text: answer.text } });
      if (answer.rest) inBlock('delta', { delta: { type: 'text_delta', text: await answer.rest } });
    }
    inBlock('stop');
    const delta = { stop_reason: 'tool' in answer ? 'tool_use' : 'end_turn' };
    emit({ type: 'message_delta', delta, usage: { output_tokens: 20 } });
    emit({ type: 'message_stop' });
  },
};

const responses: Wire = {
  path: /^\/v1\/responses$/,
  read({ input }: { input: { role?: string; output?: unknown; content?: Block[] }[] }) {
    const last = input.findLast(({ role, output }) => role === 'user' || output !== undefined);
    return last?.role ? { prompt: last.content?.at(-1)?.text ?? '' } : { result: last?.output };
  },
  async write(emit, coming) {
    const id = unique('resp');
    emit({ type: 'response.created', response: { id } });
    const answer = await coming;
    const item =
      'tool' in answer
        ? {
            type: 'function_call',
            call_id: unique('call'),
            // Codex keeps some tools in a namespace, which a directive puts before a dot.
            namespace: /^(.*)\./.exec(answer.tool)?.[1],
            name: answer.tool.split('.').at(-1),
            arguments: JSON.stringify(answer.input),
          }
        : {
            type: 'message',
            id: unique('msg'),
            role: 'assistant',
            content: [{ type: 'output_text', text: answer.text + ((await answer.rest) ?? '') }],
          };
    emit({ type: 'response.output_item.done', item });
    emit({
      type: 'response.completed',
      response: { id, usage: { input_tokens: 100, output_tokens: 20, total_tokens: 120 } },
    });
  },
};

export function geminiReply(part: object): Record<string, unknown> {
  return {
    candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: 120 },
  };
}

const gemini: Wire = {
  path: /:streamGenerateContent/,
  read({
    contents,
  }: {
    contents: { parts: { text?: string; functionResponse?: { response: unknown } }[] }[];
  }) {
    const last = contents
      .at(-1)
      ?.parts.findLast(({ text, functionResponse }) => text ?? functionResponse);
    return last?.functionResponse
      ? { result: last.functionResponse.response }
      : { prompt: last?.text ?? '' };
  },
  async write(emit, coming) {
    const answer = await coming;
    const part =
      'tool' in answer
        ? { functionCall: { name: answer.tool, args: answer.input } }
        : { text: answer.text + ((await answer.rest) ?? '') };
    emit(geminiReply(part));
  },
};

export const WIRES = [anthropic, responses, gemini];
