import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { NodeTransport, type Credentials } from '#client';
import { Refusal } from '#phrases';
import type { ChatMessage, Health, Phrase, ReplyPart } from '#protocol';

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';
type Query = Record<string, string | number | boolean | undefined>;

/** Tests spell out each path beneath /api, so that a changed declaration cannot change the wire unnoticed. */
export class RawClient {
  private readonly transport: NodeTransport;

  constructor(
    readonly credentials: Credentials,
    headers?: Record<string, string>,
  ) {
    this.transport = new NodeTransport(credentials, headers);
  }

  get<Result>(path: string, query: Query = {}): Promise<Result> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(
      given.map(([name, value]): [string, string] => [name, String(value)]),
    );
    return this.call('GET', `${path}?${search.toString()}`);
  }

  async call<Result>(method: Method, path: string, body?: object): Promise<Result> {
    return parsed<Result>(await this.request(method, path, body));
  }

  health(): Promise<Health> {
    return this.call('GET', '../health');
  }

  async bytes(path: string): Promise<Buffer> {
    return buffer(await this.request('GET', path));
  }

  async *stream<Part>(path: string, body: object, signal?: AbortSignal): AsyncGenerator<Part> {
    const input = Readable.from(await this.request('POST', path, body, signal));
    for await (const line of createInterface({ input })) {
      if (!line) continue;
      const part = JSON.parse(line) as Part & { reason?: Phrase };
      if (part.reason) throw Refusal.from(part.reason);
      yield part as Part;
    }
  }

  chat(message: ChatMessage, signal?: AbortSignal): AsyncGenerator<ReplyPart> {
    return this.stream('chat', message, signal);
  }

  private async request(
    method: Method,
    path: string,
    input?: object,
    signal?: AbortSignal,
  ): Promise<AsyncIterable<Uint8Array>> {
    const json = input && JSON.stringify(input);
    const { status, body } = await this.transport.send({
      method,
      path: `/api/${path}`,
      json,
      signal,
    });
    if (status < 300) return body;
    throw Refusal.from((await parsed<{ reason: Phrase }>(body)).reason);
  }
}

async function parsed<Result>(body: AsyncIterable<Uint8Array>): Promise<Result> {
  return JSON.parse((await buffer(body)).toString()) as Result;
}
