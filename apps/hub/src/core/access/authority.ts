import type { Action } from '#protocol';
import { hasRole, reaches, type Person } from './caller.js';

/** A change of extensions outlasts any session, so a grant of the host is not enough for one. */
export function mayCarryOut(
  person: Person,
  kind: Action['kind'],
  host: { name: string; owner?: string },
): boolean {
  if (!hasRole(person, 'operator') || !reaches(person, host.name)) return false;
  return kind !== 'extension' || hasRole(person, 'admin') || person.name === host.owner;
}
