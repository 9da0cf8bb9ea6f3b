import { remediesForCheck } from '#features/checks';
import { failureLines, summaryOfSchedule, type Schedule } from '#features/schedules';
import { Voice } from '#phrases';
import { problemOf, Session } from '#protocol';
import { masked } from '#secrets';
import { inParagraphs, plainText, snippet, type Line } from '#text';
import { gistOf, labelOf, standingOf } from '#wording';
import { Digest } from './schemas.js';
import { DIGEST_SECTIONS } from './vocabulary.js';

type Section = (typeof DIGEST_SECTIONS)[number];

/** The worker's words that say most about how a session stands. */
export function newsOf(session: Session, section: Section): string {
  const { task, tool, reply } = session;
  const problem = problemOf(session);
  if (problem?.text) return gistOf(problem, 1000);
  return (section === 'finished' ? reply : section === 'waiting' ? (tool ?? task) : task) ?? '';
}

/** `most` is for each section of each host. */
export function digestLines(voice: Voice, { since, hosts }: Digest, most = Infinity): Line[] {
  const time = voice.age(since);
  if (hosts.length === 0) return [voice.say('digest-quiet', { time })];
  const parts = hosts.flatMap((digest) => {
    const { host, isOnline, lastSeenAt = since } = digest;
    const sections = DIGEST_SECTIONS.map((name) => {
      const schedules = name === 'failed' ? digest.failedSchedules : [];
      const entries = [
        ...schedules.slice(0, most).map((schedule) => scheduleLines(voice, schedule)),
        ...digest[name].slice(0, most).map((session) => sessionLines(voice, session, name)),
      ];
      const total = schedules.length + digest[name].length;
      const count = total - entries.length;
      if (total === 0) return [];
      return [
        `${host} · ${voice.say(`digest-${name}`)} (${total})`,
        ...inParagraphs<Line>(...entries, count > 0 && voice.say('and-more', { count })),
      ];
    });
    const away = `${host} · ${voice.say('status-offline', { age: voice.age(lastSeenAt) })}`;
    return isOnline ? sections : [[away], ...sections];
  });
  return inParagraphs(voice.say('digest-heading', { time }), ...parts);
}

function sessionLines(voice: Voice, session: Session, section: Section): Line[] {
  const news = snippet(masked(newsOf(session, section)), 120);
  const remedies = remediesForCheck(voice, session);
  return [
    `${masked(labelOf(session))} · ${standingOf(voice, session)}`,
    ...(news ? [{ quote: news }] : []),
    // An IM would take a line right under a quote for more of it.
    ...(remedies ? ['', remedies] : []),
  ];
}

function scheduleLines(voice: Voice, schedule: Schedule): Line[] {
  const heading = `${voice.say('from-schedule', schedule)} ${masked(summaryOfSchedule(schedule))}`;
  return [heading, ...failureLines(voice, schedule)];
}

export function describeDigest(voice: Voice, digest: Digest, most?: number): string {
  return plainText(digestLines(voice, digest, most));
}
