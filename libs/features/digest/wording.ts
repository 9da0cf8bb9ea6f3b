import { remediesForCheck } from '#features/checks';
import { failureLines, summaryOfSchedule, type Schedule } from '#features/schedules';
import { Voice } from '#phrases';
import { problemOf, Session } from '#protocol';
import { masked } from '#secrets';
import { inParagraphs, plainText, snippet, type Line } from '#text';
import { gistOf, labelOf, standingOf, titleOf, topicOf } from '#wording';
import { groupsOf, type Section } from './groups.js';
import { Digest } from './schemas.js';

/** The worker's words that say most about how a session stands. */
function newsOf(session: Session, section: Section): string {
  const { task, tool, reply } = session;
  const problem = problemOf(session);
  if (problem?.text) return gistOf(problem, 1000);
  return (section === 'finished' ? reply : section === 'waiting' ? (tool ?? task) : task) ?? '';
}

export function newsBesideTitle(session: Session, section: Section): string {
  const news = newsOf(session, section);
  return news === titleOf(session) ? '' : news;
}

/** `choose` picks the entries to show, from all of them in their order. */
export function digestLines(
  voice: Voice,
  digest: Digest,
  choose: <Entry>(entries: Entry[]) => Entry[],
): Line[] {
  const { since, hosts } = digest;
  const time = voice.age(since);
  if (hosts.length === 0) return [voice.say('digest-quiet', { time })];
  const entries = groupsOf(digest).flatMap(({ host, section, schedules, sessions }) => {
    const total = schedules.length + sessions.length;
    const heading = `${host} · ${voice.say(`digest-${section}`)} (${total})`;
    return [
      ...schedules.map((each) => ({ heading, lines: () => scheduleLines(voice, each) })),
      ...sessions.map((each) => ({ heading, lines: () => sessionLines(voice, each, section) })),
    ];
  });
  const parts = choose(entries).map(({ heading, lines }, index, shown) =>
    shown[index - 1]?.heading === heading ? lines() : [heading, ...lines()],
  );
  const away = hosts
    .filter(({ isOnline }) => !isOnline)
    .map(
      ({ host, lastSeenAt = since }) =>
        `${host} · ${voice.say('status-offline', { age: voice.age(lastSeenAt) })}`,
    );
  return inParagraphs<Line>(voice.say('digest-heading', { time }), ...parts, away);
}

function sessionLines(voice: Voice, session: Session, section: Section): Line[] {
  const news = snippet(masked(newsOf(session, section)), 120);
  const topic = masked(topicOf(session, 40));
  const remedies = remediesForCheck(voice, session);
  return [
    `${masked(labelOf(session))} · ${standingOf(voice, session)}`,
    ...(topic ? [voice.say('session-topic', { topic })] : []),
    ...(news && !topic.endsWith(news) ? [{ quote: news }] : []),
    // An IM would take a line right under a quote for more of it.
    ...(remedies ? ['', remedies] : []),
  ];
}

function scheduleLines(voice: Voice, schedule: Schedule): Line[] {
  const heading = `${voice.say('from-schedule', schedule)} ${masked(summaryOfSchedule(schedule))}`;
  return [heading, ...failureLines(voice, schedule)];
}

export function describeDigest(voice: Voice, digest: Digest, most = Infinity): string {
  let count = 0;
  const lines = digestLines(voice, digest, (entries) => {
    count = entries.length - most;
    return entries.slice(0, most);
  });
  return plainText(inParagraphs(lines, count > 0 && voice.say('and-more', { count })));
}
