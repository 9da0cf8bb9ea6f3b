import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { Refusal } from '#phrases';
import type { Caller, Person } from '../access/caller.js';
import { TokenService, type Principal } from '../access/tokens.service.js';
import { Directory } from '../fleet/directory.service.js';
import { Browsers } from './browsers.service.js';

export function callerFor(principal: Principal, via: string): Caller {
  const { kind, person, tokenId, isBeneathWorker } = principal as Extract<
    Principal,
    { person: Person }
  >;
  if (kind === 'mcp') return { person, tokenId, via: 'mcp', delegated: true };
  return { person, tokenId, via, delegated: isBeneathWorker };
}

/** Finds out whose token an HTTP request carries. */
@Injectable()
export class Authenticator {
  constructor(
    private readonly tokens: TokenService,
    private readonly directory: Directory,
    private readonly browsers: Browsers,
  ) {}

  principalOf(request: Request, accepted: readonly Principal['kind'][]): Principal {
    const token = this.browsers.tokenIn(request.headers, request.method);
    const held = this.tokens.authenticate(token, accepted, request);
    if (held.kind !== 'person') return held;
    // The MCP server gives up what a person's token could do, so that no tool of it can confirm.
    if (request.header('x-agentmesh-client') === 'mcp') {
      if (!accepted.includes('mcp')) throw new Refusal('only-propose');
      return { ...held, kind: 'mcp' };
    }
    // This is the client's own word, which guards against an accident and not against a worker that lies.
    const ancestors = request.header('x-agentmesh-ancestors')?.split(',') ?? [];
    return { ...held, isBeneathWorker: ancestors.some((each) => this.directory.isWorker(each)) };
  }

  callerOf(request: Request): Caller {
    const caller = callerFor(this.principalOf(request, ['person', 'mcp']), surfaceOf(request));
    if (caller.via !== 'cli') return caller;
    const [id = '', terminal] = (request.header('x-agentmesh-shell') ?? '').split(',');
    return { ...caller, shell: { id, terminal, showsRows: 'x-agentmesh-rows' in request.headers } };
  }
}

export function surfaceOf({ headers }: Request): 'console' | 'cli' | 'http' {
  if (!headers.authorization) return 'console';
  return headers['x-agentmesh-client'] === 'cli' ? 'cli' : 'http';
}
