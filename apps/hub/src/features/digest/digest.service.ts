import { Injectable } from '@nestjs/common';
import { DIGEST_SECTIONS, getDigest, type Digest, type HostDigest } from '#features/digest';
import { grouped, needsPerson, problemOf, type InputOf, type Session } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Marks } from '../../core/fleet/marks.service.js';
import { SchedulesService } from '../schedules/schedules.service.js';

const DEFAULT_MINUTES = 24 * 60;

/** The digest is made from what the hub knows, so it asks no host and no model. */
@Injectable()
export class DigestService {
  constructor(
    private readonly directory: Directory,
    private readonly marks: Marks,
    private readonly schedules: SchedulesService,
  ) {}

  @Handles(getDigest)
  digest(caller: Caller, { minutes = DEFAULT_MINUTES }: InputOf<typeof getDigest>): Digest {
    const { person } = caller;
    const failing = grouped(
      this.schedules.list(caller).filter(({ failure }) => failure),
      ({ steps }) => steps[0]!.host,
    );
    const since = Date.now() - minutes * 60_000;
    const marks = this.marks.of(person);
    const hosts = this.directory.hostsOf(person).filter(({ enrolled }) => enrolled.joinedAt);
    const digests = hosts.map(({ name: host, isOnline, report, sessions }) => {
      const sections = { waiting: [], failed: [], failedSchedules: [], finished: [], working: [] };
      const digest: HostDigest = { host, isOnline, lastSeenAt: report.lastSeenAt, ...sections };
      for (const session of sessions.values()) {
        const section = !marks.get(session.id)?.hidden && sectionOf(session, since);
        if (section) digest[section].push(session);
      }
      for (const name of DIGEST_SECTIONS) digest[name].sort((a, b) => b.updatedAt - a.updatedAt);
      digest.failedSchedules = (failing.get(host) ?? []).filter(
        ({ failure }) => !digest.failed.some(({ id }) => id === failure!.session),
      );
      return digest;
    });
    const hasNews = (digest: HostDigest): boolean =>
      !digest.isOnline ||
      digest.failedSchedules.length > 0 ||
      DIGEST_SECTIONS.some((name) => digest[name].length > 0);
    return { since, hosts: digests.filter(hasNews) };
  }
}

/** A script's runs are news only when they go wrong. */
function sectionOf(session: Session, since: number): (typeof DIGEST_SECTIONS)[number] | undefined {
  const { status, reply, cutOff, headless, updatedAt } = session;
  const problem = problemOf(session);
  if (status === 'waiting') return 'waiting';
  if (problem && (needsPerson(session) || (status === 'ended' && updatedAt >= since)))
    return 'failed';
  if (status === 'offline') return undefined;
  if (status === 'stalled' || (problem && status !== 'ended')) return 'waiting';
  if (status === 'busy') return headless ? undefined : 'working';
  if (updatedAt < since) return undefined;
  if (cutOff) return 'failed';
  if (session.awaitsCommand && !headless) return 'working';
  return reply && !headless ? 'finished' : undefined;
}
