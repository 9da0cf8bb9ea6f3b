// Search hits, changes, usage and the digest in words. Chat, the CLI and MCP show the same ones.
import {
  DIGEST_SECTIONS,
  TOKEN_USES,
  type ChangedFile,
  type Changes,
  type Cost,
  type Digest,
  type Gap,
  type Hit,
  type Session,
  type Usage,
  type UsageReport,
} from '#protocol';
import { quoted } from './attribution.js';
import type { Voice } from './phrase.js';
import { oneLine, snippet } from './plain.js';
import { masked } from './secrets.js';
import { labelOf, standingOf } from './sessions.js';

const UNITS = ['', 'K', 'M', 'B', 'T'];

/** To three figures: 1.23M. */
export function compact(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const unit = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), UNITS.length - 1);
  return `${Number((rounded / 1000 ** unit).toPrecision(3))}${UNITS[unit]}`;
}

export function totalOf(usage: Usage): number {
  return TOKEN_USES.reduce((sum, use) => sum + usage[use], 0);
}

export function describeGaps(voice: Voice, gaps: Gap[]): string {
  return gaps.map(({ reason }) => voice.tell(reason)).join('\n');
}

/** What kind of message it is, when it was written, and how many more match. */
export function hitFacts(voice: Voice, { kind, at, matches }: Hit): string[] {
  return [
    voice.say(`hit-${kind}`),
    ...(at ? [voice.say('hit-age', { age: voice.age(at) })] : []),
    ...(matches > 1 ? [voice.say('hit-matches', { count: matches })] : []),
  ];
}

export function describeHit(voice: Voice, hit: Hit): string {
  return `${[labelOf(hit), ...hitFacts(voice, hit)].join(' · ')}\n${quoted(hit.snippet)}`;
}

export function describeBranch(voice: Voice, { branch, commit = '' }: Changes): string {
  return branch
    ? voice.say('changes-on', { branch: snippet(branch, 80) })
    : voice.say('changes-detached', { commit: commit.slice(0, 8) });
}

export function describeTotals(voice: Voice, { files, unlisted }: Changes): string {
  if (files.length === 0) return voice.say('changes-none');
  const sum = (side: 'added' | 'removed'): number =>
    files.reduce((lines, file) => lines + file[side], 0);
  const count = files.length + unlisted;
  return voice.say('changes-total', { count, added: sum('added'), removed: sum('removed') });
}

/** The lines added and removed, or why there are none to show. */
export function describeExtent(voice: Voice, file: ChangedFile): string {
  const { summarised, bytes, added, removed } = file;
  if (!summarised) return `+${added} −${removed}`;
  const size = bytes === undefined ? '' : `, ${compact(bytes).replace('B', 'G')}B`;
  return voice.say(`file-${summarised}`) + size;
}

export function describeFile(voice: Voice, file: ChangedFile): string {
  const path = oneLine(file.from ? `${file.from} → ${file.path}` : file.path);
  return `${voice.say(`file-${file.status}`)} ${path} (${describeExtent(voice, file)})`;
}

/** Files' names are a worker's words. With diffs, each follows its file. */
export function describeChanges(voice: Voice, changes: Changes, most = Infinity): string {
  const shown = changes.files.slice(0, most);
  const count = changes.files.length - shown.length + changes.unlisted;
  const entries = shown.map(
    (file) => quoted(describeFile(voice, file)) + (file.diff ? `\n${file.diff}` : ''),
  );
  return [
    `${describeTotals(voice, changes)} · ${describeBranch(voice, changes)}`,
    ...entries,
    ...(count > 0 ? [`\n${voice.say('and-more', { count })}`] : []),
  ].join('\n');
}

export function describeCost(voice: Voice, { usd, unpriced }: Cost): string {
  if (usd === undefined) return voice.say('cost-unknown');
  const cost = usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toFixed(2)}`;
  return unpriced > 0 ? voice.say('cost-partial', { cost }) : cost;
}

export function describeUsage(voice: Voice, report: UsageReport): string {
  const { since, totals, cost, pricesOf, unpricedModels } = report;
  const heading = since ? voice.say('usage-since', { day: since }) : voice.say('usage-ever');
  if (totalOf(totals) === 0) return `${heading}\n${voice.say('usage-none')}`;
  const counts = Object.fromEntries(TOKEN_USES.map((use) => [use, compact(totals[use])]));
  const models = snippet(unpricedModels.join(', '));
  return [
    heading,
    voice.say('usage-tokens', counts as Record<keyof Usage, string>),
    voice.say('usage-cost', { cost: describeCost(voice, cost), date: pricesOf }),
    ...(models ? [voice.say('usage-unpriced', { models })] : []),
  ].join('\n');
}

export function describeFullness({ tokens, window }: UsageReport['contexts'][number]): string {
  if (!window) return compact(tokens);
  return `${Math.round((tokens / window) * 100)}% (${compact(tokens)} / ${compact(window)})`;
}

/** The worker's words that say most about how a session stands. */
export function newsOf(session: Session, section: (typeof DIGEST_SECTIONS)[number]): string {
  const { task, tool, reply } = session;
  return (section === 'finished' ? reply : section === 'waiting' ? (tool ?? task) : task) ?? '';
}

/** `most` is for each section of each host. */
export function describeDigest(voice: Voice, { since, hosts }: Digest, most = Infinity): string {
  const time = voice.age(since);
  if (hosts.length === 0) return voice.say('digest-quiet', { time });
  const parts = hosts.flatMap((digest) => {
    const { host, isOnline, lastSeenAt = since } = digest;
    const sections = DIGEST_SECTIONS.filter((name) => digest[name].length > 0).flatMap((name) => {
      const entries = digest[name].slice(0, most).map((session) => {
        const standing = session.cutOff ? voice.say('digest-cut-off') : standingOf(voice, session);
        const news = snippet(masked(newsOf(session, name)), 120);
        return `${labelOf(session)} · ${standing}${news && `\n${quoted(news)}`}`;
      });
      const count = digest[name].length - entries.length;
      const heading = `${host} · ${voice.say(`digest-${name}`)} (${digest[name].length})`;
      const rest = count > 0 ? [voice.say('and-more', { count })] : [];
      return `${heading}\n${[...entries, ...rest].join('\n\n')}`;
    });
    const away = `${host} · ${voice.say('status-offline', { age: voice.age(lastSeenAt) })}`;
    return isOnline ? sections : [away, ...sections];
  });
  return [voice.say('digest-heading', { time }), ...parts].join('\n\n');
}
