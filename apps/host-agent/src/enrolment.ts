import { rm } from 'node:fs/promises';
import { alongside, HubClient, type Credentials } from '#client';
import { readState, writeState, type Home } from '#config';
import { joinHub } from '#features/hosts';
import { Refusal } from '#phrases';
import type { Phrase } from '#protocol';

export interface Enrolment extends Credentials {
  name: string;
  /** This is true when the hub runs from the same home, where its port may differ from start to start. */
  local?: boolean;
  /** The used invitation is kept, so that the same command can be run again. */
  invitation: string;
}

export function savedEnrolment(home: Home): Enrolment | undefined {
  return readState<Enrolment>(home.host('enrolment.json'));
}

/** Says why the hub refused this enrolment. It is kept for `doctor`, since the host-agent then ends. */
export function savedRefusal(home: Home): Refusal | undefined {
  const saved = readState<{ invitation?: string; reason: Phrase }>(home.host('refusal.json'));
  const isCurrent = saved && saved.invitation === savedEnrolment(home)?.invitation;
  return isCurrent ? Refusal.from(saved.reason) : undefined;
}

export function saveRefusal(
  home: Home,
  { reason }: Refusal,
  enrolment = savedEnrolment(home),
): Promise<void> {
  return writeState(home.host('refusal.json'), { invitation: enrolment?.invitation, reason });
}

export function forgetRefusal(home: Home): Promise<void> {
  return rm(home.host('refusal.json'), { force: true });
}

/** Trades a one-use invitation for this host's own token. */
export async function enrol(
  home: Home,
  invitation: Credentials,
  local?: boolean,
): Promise<Enrolment> {
  const saved = savedEnrolment(home);
  if (saved?.invitation === invitation.token) return { ...saved, url: invitation.url };
  const joined = await new HubClient(invitation).call(joinHub);
  const enrolment = {
    ...joined,
    ...alongside(invitation, joined.token),
    local,
    invitation: invitation.token,
  };
  await writeState(home.host('enrolment.json'), enrolment);
  return enrolment;
}
