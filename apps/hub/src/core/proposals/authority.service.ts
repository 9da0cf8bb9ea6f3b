import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { Step } from '#protocol';
import { mayCarryOut } from '../access/authority.js';
import { reaches, type Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Tokens } from '../access/tokens.repository.js';
import { Directory } from '../fleet/directory.service.js';

/** It is asked at confirmation, at dispatch, and when access changes. */
@Injectable()
export class Authority {
  constructor(
    private readonly people: People,
    private readonly tokens: Tokens,
    private readonly directory: Directory,
  ) {}

  allows(
    { authorId, tokenId }: { authorId: number; tokenId?: string },
    { host, action }: Step,
  ): boolean {
    const [author, entry] = [this.people.byId(authorId), this.directory.host(host)];
    const isRevoked = tokenId !== undefined && !this.tokens.exists(tokenId);
    return !!author && !!entry && !isRevoked && mayCarryOut(author, action.kind, entry.enrolled);
  }

  mayRead(personId: number, host: string): boolean {
    const person = this.people.byId(personId);
    return !!person && reaches(person, host);
  }

  /** A caller holds the access that they had when they asked, which may end while they wait. */
  assertStillReaches({ person }: Caller, host: string): void {
    if (!this.mayRead(person.id, host)) throw new Refusal('host-unknown', { host });
  }
}
