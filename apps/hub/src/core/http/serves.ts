import type { Request, Response } from 'express';
import type { HttpEndpoint, InputOf, ResultOf } from '#protocol';
import type { Principal } from '../access/tokens.service.js';
import { MethodMarks, type Marker } from '../conductor/handles.js';

export interface HttpContext {
  readonly request: Request;
  readonly response: Response;
  /** It is absent where anybody may call. */
  readonly principal?: Principal;
  /** It fires if the client leaves before the response is complete. */
  readonly signal: AbortSignal;
}

export type EndpointHandler<Declared extends HttpEndpoint = HttpEndpoint> = (
  context: HttpContext,
  input: InputOf<Declared>,
) => ResultOf<Declared> | Promise<ResultOf<Declared>>;

export const endpointMarks = new MethodMarks<HttpEndpoint, EndpointHandler>();

/** Marks the method that serves an endpoint. Its input is valid, and its token is of a kind accepted. */
export function Serves<Declared extends HttpEndpoint>(
  endpoint: Declared,
): Marker<EndpointHandler<Declared>> {
  return endpointMarks.marker(endpoint);
}
