// Built on node:http because loading `fetch` would add a third to the time of `agentmesh list`.
import type { Agent, IncomingMessage } from 'node:http';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { Refusal } from '#phrases';
import type { ChatMessage, Health, Phrase, ReplyPart } from '#protocol';
import { ancestry } from './ancestry.js';
import type { Credentials } from './credentials.js';
import { hubUrl } from './hub-url.js';
import { pinnedAgent } from './pinned-agent.js';

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';
type Headers = Record<string, string>;
type Query = Record<string, string | number | boolean | undefined>;

/** Longer than the hub ever stays silent on a request that it is working on. */
const SILENCE_TIMEOUT_MS = 40_000;

/** The hub's HTTP API. Every failure is a Refusal that names its cause. */
export class HubClient {
  private readonly base: URL;
  private readonly agent?: Agent;

  constructor(
    readonly credentials: Credentials,
    private readonly headers: Headers | (() => Promise<Headers>) = {},
  ) {
    this.base = hubUrl(credentials);
    this.agent = pinnedAgent(this.base, credentials.token);
    if (!/^[\x21-\x7e]+$/.test(credentials.token)) throw new Refusal('token-invalid');
  }

  get<Result>(path: string, query: Query = {}): Promise<Result> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = new URLSearchParams(
      given.map(([name, value]): [string, string] => [name, String(value)]),
    );
    return this.call('GET', `${path}?${search.toString()}`);
  }

  async call<Result>(method: Method, path: string, body?: object): Promise<Result> {
    return this.parse<Result>(await this.request(method, path, body));
  }

  health(): Promise<Health> {
    return this.call('GET', '../health');
  }

  async bytes(path: string): Promise<Buffer> {
    return Buffer.concat(await (await this.request('GET', path)).toArray());
  }

  /** Lines of JSON. A failure that comes after the first is a line too, and is thrown. */
  async *stream<Part>(path: string, body: object, signal?: AbortSignal): AsyncGenerator<Part> {
    const response = await this.request('POST', path, body, signal);
    try {
      for await (const line of createInterface({ input: response })) {
        if (!line) continue;
        const part = JSON.parse(line) as Part & { reason?: Phrase };
        if (part.reason) throw Refusal.from(part.reason);
        yield part as Part;
      }
    } catch (error) {
      throw this.unreachable(error);
    }
  }

  chat(turn: ChatMessage, signal?: AbortSignal): AsyncGenerator<ReplyPart> {
    return this.stream('chat', turn, signal);
  }

  /** The response as it arrives. */
  async request(
    method: Method,
    path: string,
    body?: object,
    signal?: AbortSignal,
  ): Promise<IncomingMessage> {
    // Importing these as ES modules would also load everything that they export lazily.
    const { request } = createRequire(import.meta.url)(
      this.base.protocol === 'https:' ? 'node:https' : 'node:http',
    ) as typeof import('node:http');
    const headers = {
      ...(typeof this.headers === 'function' ? await this.headers() : this.headers),
      // Reads are the same for a worker as for a person, and so are spared the lookup.
      ...(method !== 'GET' && { 'x-agentmesh-ancestors': (await ancestry()).join() }),
      authorization: `Bearer ${this.credentials.token}`,
      ...(body && { 'content-type': 'application/json' }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, headers, signal, agent: this.agent, timeout: SILENCE_TIMEOUT_MS };
      const outgoing = request(new URL(`api/${path}`, this.base), options, resolve);
      outgoing.on('timeout', () => outgoing.destroy(new Error('no answer')));
      outgoing.on('error', (error) => reject(this.unreachable(error)));
      outgoing.end(body && JSON.stringify(body));
    });
    if (response.statusCode! < 300) return response;

    const { reason } = await this.parse<{ reason?: Phrase }>(response);
    throw reason ? Refusal.from(reason) : this.notAHub(response);
  }

  private async parse<Result>(response: IncomingMessage): Promise<Result> {
    const chunks: Buffer[] = await response.toArray().catch((error: unknown) => {
      throw this.unreachable(error);
    });
    try {
      return JSON.parse(Buffer.concat(chunks).toString()) as Result;
    } catch {
      throw this.notAHub(response);
    }
  }

  private notAHub({ statusCode }: IncomingMessage): Refusal {
    return new Refusal('not-a-hub', { url: this.credentials.url, status: statusCode! });
  }

  private unreachable(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (/CERT|SIGNATURE/.test(code ?? ''))
      return new Refusal('certificate-untrusted', { url: this.credentials.url, cause: code! });
    return new Refusal('hub-unreachable', { url: this.credentials.url, cause: code ?? message });
  }
}
