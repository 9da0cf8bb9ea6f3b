import { ApiClient, type HttpRequest, type HttpResponse } from '#api';

export const api = new ApiClient({ url: location.origin, send });

async function send({ method, path, json, signal }: HttpRequest): Promise<HttpResponse> {
  const headers = json === undefined ? undefined : { 'content-type': 'application/json' };
  const response = await fetch(path, { method, headers, body: json, signal });
  return {
    status: response.status,
    header: (name) => response.headers.get(name) ?? undefined,
    body: chunksOf(response),
  };
}

/** Safari cannot iterate a ReadableStream with for-await. */
async function* chunksOf({ body }: Response): AsyncGenerator<Uint8Array> {
  if (!body) return;
  const reader = body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) yield chunk.value;
}

/** The fields that were left empty are dropped, so that the hub's defaults apply. */
export function filledIn<Form extends Record<string, string>>(form: Form): Partial<Form> {
  return Object.fromEntries(
    Object.entries(form).filter(([, value]) => value.trim()),
  ) as Partial<Form>;
}
