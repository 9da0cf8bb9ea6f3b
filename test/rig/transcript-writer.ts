import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seeded } from './seeded.js';

const WORDS =
  'const await return request queue order retry cache token schema 连接 超时 测试 => { } ( ) ; "id" 42'.split(
    ' ',
  );

/** Writes a transcript in Claude Code's format, for what a real session is too slow to produce. */
export class TranscriptWriter {
  readonly path: string;
  /** The parent of the next record. Setting it back is a rewind. */
  leaf: string | null = null;
  /** Added to every record. */
  common: object = {};
  private bytes = 0;
  private held?: string[];

  constructor(
    claudeFolder: string,
    private readonly cwd: string,
    readonly sessionId: string = randomUUID(),
  ) {
    this.path = join(
      claudeFolder,
      'projects',
      cwd.replace(/[^a-zA-Z0-9]/g, '-'),
      `${sessionId}.jsonl`,
    );
    mkdirSync(dirname(this.path), { recursive: true });
  }

  raw(text: string): this {
    this.bytes += Buffer.byteLength(text);
    if (this.held) this.held.push(text);
    else appendFileSync(this.path, text);
    return this;
  }

  /** The next record as a line, without writing it. */
  line(fields: object): string {
    const { cwd, sessionId, leaf: parentUuid } = this;
    this.leaf = randomUUID();
    const timestamp = new Date().toISOString();
    return `${JSON.stringify({ parentUuid, uuid: this.leaf, timestamp, cwd, sessionId, ...this.common, ...fields })}\n`;
  }

  record(fields: object): this {
    return this.raw(this.line(fields));
  }

  prompt(content: string, fields: object = {}): this {
    return this.record({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  reply(text: string): this {
    return this.assistant({ type: 'text', text });
  }

  call(id: string, name: string, input: object): this {
    return this.assistant({ type: 'tool_use', id, name, input });
  }

  result(id: string, content: string): this {
    const block = { type: 'tool_result', tool_use_id: id, content };
    return this.record({ type: 'user', message: { role: 'user', content: [block] } });
  }

  /** Adds about this many bytes of ordinary turns: mostly tool output, now and then a huge one. */
  fill(bytes: number, seed = 1): this {
    const below = seeded(seed);
    const prose = Array.from(
      { length: 40_000 },
      (_, at) => WORDS[below(WORDS.length)] + (at % 9 ? ' ' : '\n'),
    ).join('');
    const text = (chars: number): string => prose.substr(below(20_000), chars);

    for (const goal = this.bytes + bytes; this.bytes < goal;) {
      this.held = [];
      this.prompt(`Fix ${text(20 + below(100))}`);
      for (let calls = 1 + below(8); calls > 0; calls--) {
        const id = `toolu_${below(1e9)}`;
        this.call(id, 'Read', { file_path: `${this.cwd}/src/${below(100)}.ts` });
        this.result(id, text(below(70) === 0 ? 150_000 : 100 + below(3000)));
      }
      this.reply(`Done. ${text(100 + below(600))}`);
      appendFileSync(this.path, this.held.join(''));
    }
    this.held = undefined;
    return this;
  }

  private assistant(block: object): this {
    const usage = { input_tokens: 5, cache_read_input_tokens: 20_000, output_tokens: 200 };
    const message = {
      id: `msg_${randomUUID()}`,
      role: 'assistant',
      model: 'claude-opus-5-6',
      content: [block],
      usage,
    };
    return this.record({ type: 'assistant', message });
  }
}
