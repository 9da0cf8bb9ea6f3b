import {
  createParamDecorator,
  Injectable,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request } from 'express';
import { Refusal } from '#phrases';
import type { Caller, Person } from '../access/caller.js';
import { TokenService, type Principal } from '../access/tokens.service.js';
import { Directory } from '../fleet/directory.service.js';
import { Browsers } from './browsers.service.js';

/** The kinds of token that a route takes, when those are not a person's and an MCP client's. */
export const Accepts = Reflector.createDecorator<Principal['kind'][] | 'anybody'>();

type Authenticated = Request & { principal: Principal };

export const Holder = createParamDecorator(
  (_: unknown, context: ExecutionContext): Principal =>
    context.switchToHttp().getRequest<Authenticated>().principal,
);

export const CurrentCaller = createParamDecorator(
  (_: unknown, context: ExecutionContext): Caller => {
    const { principal, headers } = context.switchToHttp().getRequest<Authenticated>();
    const caller = callerFor(
      principal,
      !headers.authorization ? 'console' : headers['x-agentmesh-client'] === 'cli' ? 'cli' : 'http',
    );
    if (caller.via !== 'cli') return caller;
    const [id = '', terminal] = String(headers['x-agentmesh-shell'] ?? '').split(',');
    return { ...caller, shell: { id, terminal, showsRows: 'x-agentmesh-rows' in headers } };
  },
);

export function callerFor(principal: Principal, via: string): Caller {
  const { kind, person, tokenId, isBeneathWorker } = principal as Extract<
    Principal,
    { person: Person }
  >;
  if (kind === 'mcp') return { person, tokenId, via: 'mcp', delegated: true };
  return { person, tokenId, via, delegated: isBeneathWorker };
}

@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly tokens: TokenService,
    private readonly directory: Directory,
    private readonly browsers: Browsers,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    // A socket showed its token when it connected, and is closed when that token ends.
    if (context.getType() !== 'http') return true;
    const accepted = this.reflector.get(Accepts, context.getHandler()) ?? ['person', 'mcp'];
    if (accepted === 'anybody') return true;
    const request = context.switchToHttp().getRequest<Authenticated>();
    const token = this.browsers.tokenIn(request.headers, request.method);
    const held = this.tokens.authenticate(token, accepted, request);
    // The MCP server gives up what a person's token could do, so that no tool of it can confirm.
    const isMcp = held.kind === 'person' && request.header('x-agentmesh-client') === 'mcp';
    if (isMcp && !accepted.includes('mcp')) throw new Refusal('only-propose');
    const principal: Principal = isMcp ? { ...held, kind: 'mcp' } : held;
    // The client's own word, which guards against an accident and not against a worker that lies.
    const ancestors = request.header('x-agentmesh-ancestors')?.split(',') ?? [];
    const isBeneathWorker = ancestors.some((each) => this.directory.isWorker(each));
    request.principal = principal.kind === 'person' ? { ...principal, isBeneathWorker } : principal;
    return true;
  }
}
