import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService, HttpAdapterHost } from '@nestjs/core';
import type { Express, Request, Response } from 'express';
import { Refusal } from '#phrases';
import type { Operation } from '#protocol';
import { Conductor } from '../conductor/conductor.service.js';
import { assertShallow } from '../conductor/nesting.js';
import { validated } from '../conductor/validation.js';
import { Authenticator } from './authenticator.service.js';
import { sendFailure } from './refusal.filter.js';
import { parametersOf, partsOfRoute, placeOf, type RoutedOperation } from './route-parts.js';
import { sendResult } from './send-result.js';
import { endpointMarks } from './serves.js';

type Serve = (request: Request, response: Response, signal: AbortSignal) => unknown;

/** Gives every declared intent and endpoint its route. */
@Injectable()
export class Routes implements OnModuleInit {
  readonly operations: RoutedOperation[] = [];

  constructor(
    private readonly adapter: HttpAdapterHost,
    private readonly discovery: DiscoveryService,
    private readonly authenticator: Authenticator,
    private readonly conductor: Conductor,
  ) {}

  onModuleInit(): void {
    const served = new Map<Operation, Serve>();
    for (const intent of this.conductor.handlers.keys())
      served.set(intent, (request, _, signal) =>
        this.conductor.carryOut(
          this.authenticator.callerOf(request),
          intent,
          inputOf(intent, request),
          signal,
        ),
      );
    for (const [endpoint, handler] of endpointMarks.bind(this.discovery))
      served.set(endpoint, (request, response, signal) => {
        const { accepts } = endpoint;
        const principal =
          accepts === 'anybody' ? undefined : this.authenticator.principalOf(request, accepts);
        return handler(
          { request, response, principal, signal },
          validated(endpoint.input, inputOf(endpoint, request)),
        );
      });

    const routed = [...served.keys()].filter((each): each is RoutedOperation => !!each.route);
    // A fixed word in a path must be tried before a parameter in the same place.
    routed.sort((a, b) => parametersOf(a).length - parametersOf(b).length);
    for (const operation of routed) this.mount(operation, served.get(operation)!);
  }

  private mount(operation: RoutedOperation, serve: Serve): void {
    if (this.operations.some(({ route }) => route === operation.route))
      throw new Error(`${operation.route} is declared twice.`);
    this.operations.push(operation);
    const { method, path } = partsOfRoute(operation);
    this.adapter.httpAdapter.getInstance<Express>()[method](path, async (request, response) => {
      const left = new AbortController();
      response.once('close', () => response.writableEnded || left.abort());
      try {
        await sendResult(response, operation.result, await serve(request, response, left.signal));
      } catch (error) {
        sendFailure(response, error);
      }
    });
  }
}

/** The query or the body is ignored if the route takes nothing from it. */
function inputOf(operation: Operation, { params, query, body }: Request): Record<string, unknown> {
  const places = new Set(Object.keys(operation.input).map((name) => placeOf(operation, name)));
  if (places.has('body') && Array.isArray(body)) {
    assertShallow(body);
    throw new Refusal('input-invalid', { cause: 'the body must be an object' });
  }
  const given = { ...(places.has('query') && query), ...(places.has('body') && body) } as object;
  const doubled = Object.keys(params).find((name) => name in given);
  if (doubled)
    throw new Refusal('input-invalid', { cause: `property ${doubled} should not exist` });
  return { ...given, ...params };
}
