import { hostname } from 'node:os';
import { alongside, type Credentials } from '#client';
import { SettingsFile, type Home } from '#config';
import { listAuditRecords } from '#features/audit';
import { inviteHost, listHosts } from '#features/hosts';
import { Refusal } from '#phrases';
import { fold, type InputOf } from '#protocol';
import { enrol, savedEnrolment } from '../../../../host-agent/src/enrolment.js';
import { connect } from '../../core/hub.js';

/** Makes this machine a host of the hub that runs from the same home, unless it was revoked there. */
export async function enrolOwnHost(home: Home, admin: Credentials): Promise<Credentials | Refusal> {
  const hub = connect(admin);
  const hosts = await hub.call(listHosts);
  const hasJoined = (host: string): boolean =>
    hosts.some(({ name, status }) => name === host && status !== 'invited');

  const saved = savedEnrolment(home);
  if (saved && hasJoined(saved.name)) return alongside(admin, saved.token);
  // A store that has never heard of it, such as one from an older backup, has revoked nothing.
  const revocations = { host: saved?.name, event: 'host.revoked', last: 1 };
  if (saved && (await hub.call(listAuditRecords, revocations)).length > 0)
    return ownHostRevoked(home);

  const name = new SettingsFile(home.settings).read().host.name ?? machineName();
  if (hasJoined(name)) return new Refusal('own-host-name-taken', { host: name });
  return join(home, admin, { name });
}

/** A host in its hub's own home is no copy, so if it is taken for one it has only lost its count. */
export function rejoinOwnHost(home: Home, admin: Credentials): Promise<Credentials> {
  return join(home, admin, { name: savedEnrolment(home)!.name, again: true });
}

async function join(
  home: Home,
  admin: Credentials,
  request: InputOf<typeof inviteHost>,
): Promise<Credentials> {
  const invitation = await connect(admin).call(inviteHost, request);
  return enrol(home, alongside(admin, invitation.token), true);
}

export function ownHostRevoked(home: Home): Refusal {
  const [host, path] = [savedEnrolment(home)!.name, home.host('enrolment.json')];
  return new Refusal('own-host-revoked', { host, path });
}

function machineName(): string {
  const name = fold(hostname())
    .split('.')[0]!
    .replace(/[^a-z0-9_-]|^[_-]+/g, '');
  return name.slice(0, 40) || 'local';
}
