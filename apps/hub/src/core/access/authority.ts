import type { Action } from '#protocol';
import { declarationOf } from '#registry/actions';
import { hasRole, reaches, type Person } from './caller.js';

export function mayCarryOut(
  person: Person,
  kind: Action['kind'],
  host: { name: string; owner?: string },
): boolean {
  if (!hasRole(person, 'operator') || !reaches(person, host.name)) return false;
  return (
    declarationOf({ kind }).proposer === 'operator' ||
    hasRole(person, 'admin') ||
    person.name === host.owner
  );
}
