import { Refusal } from '#phrases';
import type { Phrase } from '#protocol';

type Method = 'GET' | 'POST' | 'PATCH' | 'DELETE';
type Query = Record<string, string | number | boolean | undefined>;

/** Nothing here retries, so a confirmation is sent once or not at all. */
async function request(
  method: Method,
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Response> {
  const content = body && {
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { method, signal, ...content }).catch(
    (error: Error) => {
      throw signal?.aborted
        ? error
        : new Refusal('hub-unreachable', { url: location.origin, cause: error.message });
    },
  );
  if (response.ok) return response;
  const { reason } = (await response.json().catch(() => ({}))) as { reason?: Phrase };
  throw reason
    ? Refusal.from(reason)
    : new Refusal('not-a-hub', { url: location.origin, status: response.status });
}

export async function call<Result>(method: Method, path: string, body?: object): Promise<Result> {
  return (await (await request(method, path, body)).json()) as Result;
}

export function get<Result>(path: string, query: Query = {}): Promise<Result> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  return call(
    'GET',
    `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`,
  );
}

/** Lines of JSON. A failure that comes after the first is a line too, and is thrown. */
export async function* stream<Part>(
  path: string,
  body: object,
  signal?: AbortSignal,
): AsyncGenerator<Part> {
  const reader = (await request('POST', path, body, signal))
    .body!.pipeThrough(new TextDecoderStream())
    .getReader();
  let partial = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (partial + chunk.value).split('\n');
    partial = lines.pop()!;
    for (const line of lines.filter(Boolean)) {
      const part = JSON.parse(line) as Part & { reason?: Phrase };
      if (part.reason) throw Refusal.from(part.reason);
      yield part as Part;
    }
  }
}

export function sessionPath(id: string, rest = ''): string {
  return `sessions/${encodeURIComponent(id)}${rest}`;
}

/** A form's fields, less those that were left empty. */
export function filledIn(fields: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value.trim()));
}
