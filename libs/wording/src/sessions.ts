import { phrase, type Voice } from '#phrases';
import type { Phrase, Session } from '#protocol';
import { snippet } from '#text';

/** A label is enough for a person to know which session is meant. */
export function labelOf({
  handle,
  project,
  name,
}: Pick<Session, 'handle' | 'project' | 'name'>): string {
  const words = [...new Set([project, name])].map((word) => snippet(word, 40));
  return `${handle} (${words.join(' · ')})`;
}

/** It says what the status is, and for how long it has been so. */
export function standingOf(voice: Voice, { status, updatedAt, lastSeenAt }: Session): string {
  if (status === 'offline')
    return voice.say('status-offline', { age: voice.age(lastSeenAt ?? updatedAt) });
  return voice.say(`status-${status}`, { age: voice.age(updatedAt) });
}

/** A message to this session would have to wait for this. */
export function obstacleTo({ status, obstacle }: Session): Phrase | undefined {
  if (status === 'offline') return phrase('wait-offline');
  if (status === 'waiting') return phrase('wait-dialog');
  return status === 'busy' || status === 'stalled' ? phrase('wait-busy') : obstacle;
}

/** It says where the session is and what it is doing, a line each. */
export function describeSession(voice: Voice, session: Session): string[] {
  const { agent, host, owner, cwd, branch, task, tool } = session;
  const place = voice.say('session-place', { agent, host, owner, cwd });
  return [
    `${labelOf(session)} · ${standingOf(voice, session)}`,
    branch ? `${place} (${snippet(branch, 60)})` : place,
    ...(task ? [voice.say('session-task', { task })] : []),
    ...(tool ? [voice.say('session-tool', { tool })] : []),
  ];
}
