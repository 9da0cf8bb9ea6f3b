import type { Agent, IncomingMessage } from 'node:http';
import type { HttpRequest, HttpResponse, Transport } from '#api';
import { Refusal } from '#phrases';
import { ancestry } from './ancestry.js';
import type { Credentials } from './credentials.js';
import { httpFor, hubAgent } from './hub-agent.js';
import { hubUrl } from './hub-url.js';

export type ExtraHeaders = Record<string, string> | (() => Promise<Record<string, string>>);

/** The hub never stays silent this long on a request that it is working on. */
const SILENCE_TIMEOUT_MS = 40_000;

/** It uses node:http, because loading `fetch` would add a third to the time of `agentmesh list`. */
export class NodeTransport implements Transport {
  readonly url: string;
  private readonly base: URL;
  private readonly agent?: Agent;

  constructor(
    private readonly credentials: Credentials,
    private readonly headers: ExtraHeaders = {},
  ) {
    this.url = credentials.url;
    this.base = hubUrl(credentials);
    this.agent = hubAgent(this.base, credentials.token);
    if (!/^[\x21-\x7e]+$/.test(credentials.token)) throw new Refusal('token-invalid');
  }

  async send({ method, path, json, signal }: HttpRequest): Promise<HttpResponse> {
    const { request } = httpFor(this.base);
    const headers = {
      ...(typeof this.headers === 'function' ? await this.headers() : this.headers),
      // Reads are the same for a worker as for a person, and so are spared the lookup.
      ...(method !== 'GET' && { 'x-agentmesh-ancestors': (await ancestry()).join() }),
      authorization: `Bearer ${this.credentials.token}`,
      ...(json && { 'content-type': 'application/json' }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, headers, signal, agent: this.agent, timeout: SILENCE_TIMEOUT_MS };
      // The path is made relative, since a proxy may serve the hub beneath one of its own.
      const outgoing = request(new URL(`.${path}`, this.base), options, resolve);
      outgoing.on('timeout', () => outgoing.destroy(new Error('no answer')));
      outgoing.on('error', reject).end(json);
    });
    return {
      status: response.statusCode!,
      header: (name) => response.headers[name]?.toString(),
      body: response,
    };
  }
}
