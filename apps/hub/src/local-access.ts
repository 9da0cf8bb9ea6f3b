import { userInfo } from 'node:os';
import type { INestApplication } from '@nestjs/common';
import type { Credentials, LocalAccess } from '#client';
import { readState, writeState, type Home } from '#config';
import { fold, PERSON_NAME } from '#protocol';
import { Endpoint } from './access/endpoint.js';
import { Team } from './access/team.service.js';
import { TokenService } from './access/tokens.service.js';

/** Lets clients in the hub's own home act as its first admin, who is made if there is none. */
export async function grantLocalAccess(
  application: INestApplication,
  home: Home,
  endpoint: Endpoint,
  prepare?: (admin: Credentials) => Promise<void>,
): Promise<Credentials & { admin: string }> {
  const person = application.get(Team).firstAdmin(accountName());
  const tokens = application.get(TokenService);
  const path = home.hub('local-access.json');
  const kept = readState<LocalAccess>(path)?.token ?? '';
  const holder = tokens.holderOf(kept);
  const isStillGood = holder?.kind === 'person' && holder.person.id === person.id;
  const token = isStillGood ? kept : tokens.create({ person, via: 'hub' }, 'person').token;
  const credentials = endpoint.local(token);
  await prepare?.(credentials);
  await writeState(path, { ...credentials, pid: process.pid } satisfies LocalAccess);
  return { ...credentials, admin: person.name };
}

function accountName(): string {
  try {
    const name = fold(userInfo().username);
    return PERSON_NAME.test(name) ? name : 'admin';
  } catch {
    // A container may run under an id that has no account.
    return 'admin';
  }
}
