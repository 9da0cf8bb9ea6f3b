import { Refusal } from '#phrases';
import type { Operation, Phrase, ResultOf, Route, RouteInput } from '#protocol';

export interface HttpRequest {
  readonly method: string;
  /** It starts with a slash, and includes the query. */
  readonly path: string;
  readonly json?: string;
  readonly signal?: AbortSignal;
}

export interface HttpResponse {
  readonly status: number;
  header(name: string): string | undefined;
  readonly body: AsyncIterable<Uint8Array>;
}

/** Bytes reach the hub by `fetch` in a browser, and by `node:http` elsewhere. */
export interface Transport {
  readonly url: string;
  send(request: HttpRequest): Promise<HttpResponse>;
}

type Routed = Operation & { readonly route: Route };

/** The input may be left out when none of it is needed. */
type Arguments<Declared extends Routed> =
  object extends RouteInput<Declared>
    ? [input?: RouteInput<Declared>, signal?: AbortSignal]
    : [input: RouteInput<Declared>, signal?: AbortSignal];

/**
 * The hub's declarations type its HTTP API. Every failure is a Refusal that names its cause.
 * Nothing is retried, so a confirmation is sent once or not at all.
 */
export class ApiClient {
  constructor(private readonly transport: Transport) {}

  async call<Declared extends Routed>(
    operation: Declared,
    ...[input, signal]: Arguments<Declared>
  ): Promise<ResultOf<Declared>> {
    const response = await this.transport
      .send({ ...requestFor(operation, input ?? {}), signal })
      .catch((error: unknown) => this.fail(error, signal));
    const body = this.guarded(response.body, signal);
    if (response.status >= 300) {
      const failure = await this.json<{ reason?: Phrase } | null>(body, response);
      throw failure?.reason ? Refusal.from(failure.reason) : this.notAHub(response);
    }
    return (await this.resultOf(operation, body, response)) as ResultOf<Declared>;
  }

  private async resultOf(
    { result: { form } }: Routed,
    body: AsyncIterable<Uint8Array>,
    response: HttpResponse,
  ): Promise<unknown> {
    if (form === 'file') return { content: body };
    if (form === 'lines') return partsOf(body);
    const value = await this.json(body, response);
    return form === 'page'
      ? { items: value, total: Number(response.header('x-total-count')) }
      : value;
  }

  private async json<Value>(
    body: AsyncIterable<Uint8Array>,
    response: HttpResponse,
  ): Promise<Value> {
    let text = '';
    for await (const piece of decoded(body)) text += piece;
    try {
      return JSON.parse(text) as Value;
    } catch {
      throw this.notAHub(response);
    }
  }

  private async *guarded(
    body: AsyncIterable<Uint8Array>,
    signal?: AbortSignal,
  ): AsyncGenerator<Uint8Array> {
    try {
      yield* body;
    } catch (error) {
      this.fail(error, signal);
    }
  }

  private notAHub({ status }: HttpResponse): Refusal {
    return new Refusal('not-a-hub', { url: this.transport.url, status });
  }

  private fail(error: unknown, signal?: AbortSignal): never {
    if (error instanceof Refusal || signal?.aborted) throw error;
    const { code, message } = error as Error & { code?: string };
    const values = { url: this.transport.url, cause: code ?? message };
    throw new Refusal(
      /CERT|SIGNATURE/.test(code ?? '') ? 'certificate-untrusted' : 'hub-unreachable',
      values,
    );
  }
}

/** This also gives the address of a link, such as one to a download. */
export function requestFor({ route }: Routed, input: object): HttpRequest {
  const [method, template] = route.split(' ') as [string, string];
  const rest = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = template.replace(/:(\w+)/g, (_, name: string) => {
    const value = String(rest.get(name) ?? '');
    // No escape keeps these from being read as steps in a path.
    if (/^\.{0,2}$/.test(value)) throw new Refusal('names-nothing', { value });
    rest.delete(name);
    return encodeURIComponent(value);
  });
  if (rest.size === 0) return { method, path };
  if (method !== 'GET') return { method, path, json: JSON.stringify(Object.fromEntries(rest)) };
  return { method, path: `${path}?${new URLSearchParams([...rest]).toString()}` };
}

async function* decoded(body: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of body) yield decoder.decode(chunk, { stream: true });
}

/** A failure that comes after the first part is a line too, and is thrown. */
async function* partsOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<object> {
  let partial = '';
  for await (const piece of decoded(body)) {
    const lines = (partial + piece).split('\n');
    partial = lines.pop()!;
    for (const line of lines.filter(Boolean)) {
      const part = JSON.parse(line) as { reason?: Phrase };
      if (part.reason) throw Refusal.from(part.reason);
      yield part;
    }
  }
}
