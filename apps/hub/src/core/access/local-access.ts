import { userInfo } from 'node:os';
import type { INestApplication } from '@nestjs/common';
import writeFileAtomic from 'write-file-atomic';
import type { Credentials, LocalAccess } from '#client';
import { readState, type Home } from '#config';
import { fold, PERSON_NAME } from '#protocol';
import { Database } from '#sqlite';
import { Audit } from '../audit/audit.repository.js';
import { log } from '../log.js';
import { AccessEvents } from './access.events.js';
import type { Person } from './caller.js';
import { Endpoint } from './endpoint.js';
import { People } from './people.repository.js';
import { TokenService } from './tokens.service.js';

/**
 * Lets clients in the hub's own home act as its first admin, who is made if there is none. Their
 * token is replaced as soon as it is revoked, because it is the way back in when all others are lost.
 */
export async function setUpLocalAccess(
  application: INestApplication,
  home: Home,
  endpoint: Endpoint,
  prepare?: (admin: Credentials) => Promise<void>,
): Promise<Credentials & { admin: string }> {
  const tokens = application.get(TokenService);
  const path = home.hub('local-access.json');
  let token = readState<LocalAccess>(path)?.token ?? '';

  const renew = (): string => {
    const person = firstAdmin(application);
    const holder = tokens.holderOf(token);
    if (holder?.kind !== 'person' || holder.person.id !== person.id)
      ({ token } = tokens.create({ person, via: 'hub' }, 'person'));
    tokens.localId = tokens.holderOf(token)!.tokenId;
    return person.name;
  };
  // The write is synchronous so that the command after `tokens revoke` finds the new token.
  const publish = (): void => {
    const access: LocalAccess = { ...endpoint.local(token), pid: process.pid };
    writeFileAtomic.sync(path, JSON.stringify(access), { mode: 0o600 });
  };

  const admin = renew();
  await prepare?.(endpoint.local(token));
  publish();
  application.get(AccessEvents).on('changed', () =>
    log.guard("Replacing the hub's own token", () => {
      if (tokens.holderOf(token)) return;
      renew();
      publish();
    }),
  );
  return { ...endpoint.local(token), admin };
}

/** Gives the longest-standing admin. A new hub has none, so one is named after this account. */
function firstAdmin(application: INestApplication): Person {
  const people = application.get(People);
  return (
    people.all().find(({ role }) => role === 'admin') ??
    application.get(Database).transaction(() => {
      const person = people.insert(accountName(), 'admin');
      application
        .get(Audit)
        .record({ person, via: 'hub' }, 'person.added', { name: person.name, role: 'admin' });
      return person;
    })
  );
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
