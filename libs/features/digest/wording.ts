import { Voice } from '#phrases';
import { problemOf, Session } from '#protocol';
import { masked } from '#secrets';
import { inParagraphs, plainText, snippet, type Line } from '#text';
import { labelOf, standingOf } from '#wording';
import { Digest } from './schemas.js';
import { DIGEST_SECTIONS } from './vocabulary.js';

/** The worker's words that say most about how a session stands. */
export function newsOf(session: Session, section: (typeof DIGEST_SECTIONS)[number]): string {
  const { task, tool, reply } = session;
  const problem = problemOf(session)?.text;
  if (problem) return problem;
  return (section === 'finished' ? reply : section === 'waiting' ? (tool ?? task) : task) ?? '';
}

/** `most` is for each section of each host. */
export function digestLines(voice: Voice, { since, hosts }: Digest, most = Infinity): Line[] {
  const time = voice.age(since);
  if (hosts.length === 0) return [voice.say('digest-quiet', { time })];
  const parts = hosts.flatMap((digest) => {
    const { host, isOnline, lastSeenAt = since } = digest;
    const sections = DIGEST_SECTIONS.filter((name) => digest[name].length > 0).map((name) => {
      const entries = digest[name].slice(0, most).map((session) => {
        const news = snippet(masked(newsOf(session, name)), 120);
        return [
          `${labelOf(session)} · ${standingOf(voice, session)}`,
          ...(news ? [{ quote: news }] : []),
        ];
      });
      const count = digest[name].length - entries.length;
      const heading = `${host} · ${voice.say(`digest-${name}`)} (${digest[name].length})`;
      return [
        heading,
        ...inParagraphs<Line>(...entries, count > 0 && voice.say('and-more', { count })),
      ];
    });
    const away = `${host} · ${voice.say('status-offline', { age: voice.age(lastSeenAt) })}`;
    return isOnline ? sections : [[away], ...sections];
  });
  return inParagraphs(voice.say('digest-heading', { time }), ...parts);
}

export function describeDigest(voice: Voice, digest: Digest, most?: number): string {
  return plainText(digestLines(voice, digest, most));
}
