import { phrase } from '#phrases';
import { ROLES, type Phrase, type Role } from '#protocol';
import type { Database } from '#sqlite';

/** These members of an audit record say what was taken away. */
interface Change {
  readonly event: string;
  readonly host: string;
  readonly id: string;
  readonly name: string;
  readonly sender: string;
  readonly code: string;
  readonly owner: string;
  readonly role?: Role;
  readonly hosts?: string[] | 'all';
}

/** A revocation gives the number of rows that it changed. */
type Revocation = (store: Database) => number;

const PERSON = '(SELECT id FROM people WHERE name = ?1)';

const running =
  (sql: string, ...values: string[]): Revocation =>
  (store) =>
    store.run(sql, ...values);

/**
 * Each audit event gives what it takes away, by subject. Only the last event about a subject counts,
 * so that what was taken and then given back stays as the backup has it.
 */
export type RevocationsByEvent = Record<
  string,
  (change: Change) => Record<string, Revocation | undefined>
>;

const CORE_REVOCATIONS: RevocationsByEvent = {
  'token.revoked': ({ id }) => ({
    [`token ${id}`]: running('DELETE FROM tokens WHERE id = ?', id),
  }),
  'person.removed': ({ name }) => ({
    [`person ${name}`]: running('DELETE FROM people WHERE name = ?', name),
  }),
  'person.changed': ({ name, role, hosts }) => ({
    ...(role && { [`role of ${name}`]: (store) => lowerRole(store, name, role) }),
    ...(hosts && { [`hosts of ${name}`]: (store) => narrowHostAccess(store, name, hosts) }),
  }),
  'person.linked': ({ name, sender }) => ({ [linkOf(name, sender)]: undefined }),
  'person.unlinked': ({ name, sender }) => ({
    [linkOf(name, sender)]: running(
      // The audit has a sender as it was typed.
      `DELETE FROM links WHERE person_id = ${PERSON} AND sender = ?2 COLLATE NOCASE`,
      name,
      sender,
    ),
  }),
  'host.revoked': ({ host }) => ({
    [`host ${host}`]: running('DELETE FROM hosts WHERE name = ?', host),
  }),
  'host.joined': ({ host }) => ({
    [`former token of ${host}`]: running('DELETE FROM tokens WHERE host = ?', host),
  }),
  'host.changed': handedOver,
  'host.invited': handedOver,
};

/** Repeats the revocations audited after the record `after`. If no admin is left, `admin` becomes one. */
export function revokeAgain(
  store: Database,
  after: number,
  ofFeatures: RevocationsByEvent,
  admin = 'admin',
): Phrase[] {
  const byEvent = { ...CORE_REVOCATIONS, ...ofFeatures };
  const changes = store.all<{ event: string; host: string; detail: string }>(
    `SELECT event, host, detail FROM audit
     WHERE id > ? AND event IN (SELECT value FROM json_each(?)) ORDER BY id`,
    after,
    JSON.stringify(Object.keys(byEvent)),
  );
  const latest: Record<string, Revocation | undefined> = {};
  for (const { detail, ...record } of changes)
    Object.assign(latest, byEvent[record.event]!({ ...JSON.parse(detail), ...record }));

  // A host whose owner is removed here has none until the last statement.
  store.run('PRAGMA defer_foreign_keys = ON');
  const kept = Object.keys(latest).filter((subject) => latest[subject]?.(store));
  if (kept.length === 0) return [];
  const admins = `SELECT id FROM people WHERE role = 'admin' ORDER BY id`;
  // The hub's own account acts as its first admin, so there must be one.
  store.run(
    `INSERT INTO people (name, role) SELECT ?, 'admin' WHERE NOT EXISTS (${admins})
     ON CONFLICT DO UPDATE SET role = 'admin'`,
    admin,
  );
  store.run(
    `UPDATE hosts SET owner_id = (${admins}) WHERE owner_id NOT IN (SELECT id FROM people)`,
  );
  return [phrase('restore-revocations', { subjects: kept.join(', ') })];
}

function handedOver({ host, owner }: Change): Record<string, Revocation> {
  const heir = `coalesce(${PERSON}, 0)`;
  const sql = `UPDATE hosts SET owner_id = ${heir} WHERE name = ?2 AND owner_id != ${heir}`;
  return { [`former owner of ${host}`]: running(sql, owner, host) };
}

function lowerRole(store: Database, name: string, role: Role): number {
  return store.run(
    'UPDATE people SET role = ?2 WHERE name = ?1 AND role IN (SELECT value FROM json_each(?3))',
    name,
    role,
    JSON.stringify(ROLES.slice(ROLES.indexOf(role) + 1)),
  );
}

function narrowHostAccess(store: Database, name: string, hosts: string[] | 'all'): number {
  if (hosts === 'all') return 0;
  const hadAll = store.run('UPDATE people SET all_hosts = 0 WHERE name = ? AND all_hosts', name);
  if (hadAll)
    store.run(`INSERT OR IGNORE INTO host_access SELECT ${PERSON}, name FROM hosts`, name);
  const sql = `DELETE FROM host_access WHERE person_id = ${PERSON} AND host NOT IN (SELECT value FROM json_each(?2))`;
  return hadAll + store.run(sql, name, JSON.stringify(hosts));
}

function linkOf(name: string, sender: string): string {
  return `link of ${name} to ${sender}`;
}
