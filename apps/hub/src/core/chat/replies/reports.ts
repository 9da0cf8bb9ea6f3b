import { describeChanges } from '#features/changes';
import { describeDigest } from '#features/digest';
import { describeHit } from '#features/search';
import { describeCost, describeFullness, describeUsage, totalOf } from '#features/usage';
import { compact, snippet } from '#text';
import { describeGaps, labelOf } from '#wording';
import type { Reply } from './reply.js';

const FILES_SHOWN = 20;
const GROUPS_SHOWN = 10;
const CONTEXTS_SHOWN = 5;
/** Shared among a digest's hosts, so that it stays near one IM message. */
const NEWS_SHOWN = 5;

export const searchReply: Reply<'search'> = ({ voice }, { hits, hasMore, gaps }, intent) => {
  const { skip = 0 } = intent;
  const entries = hits.map((hit, index) => {
    const { handle, message: id } = hit;
    const how = id ? `\n\n${voice.say('hit-read', { handle, id })}` : '';
    return `${skip + index + 1}. ${describeHit(voice, hit)}${how}`;
  });
  return {
    text: paragraphs(
      entries.join('\n\n') || voice.say(skip > 0 ? 'nothing-more' : 'search-none'),
      hasMore && voice.say('search-more'),
      describeGaps(voice, gaps),
    ),
    more: hasMore ? { ...intent, skip: skip + hits.length } : undefined,
  };
};

export const changesReply: Reply<'changes'> = ({ voice }, { session, changes }) =>
  paragraphs(
    `${labelOf(session)}\n${describeChanges(voice, changes, FILES_SHOWN)}`,
    changes.files.length > 0 && voice.say('changes-where', session),
  );

export const usageReply: Reply<'usage'> = ({ voice }, report, { by = 'host' }) => {
  const groups = by === 'day' ? report.by.day.toReversed() : report.by[by];
  const rows = groups
    .slice(0, GROUPS_SHOWN)
    .map(
      (group) =>
        `- ${snippet(group.label, 100)}: ${compact(totalOf(group))} · ${describeCost(voice, group.cost)}`,
    );
  const count = groups.length - rows.length;
  const contexts = report.contexts
    .slice(0, CONTEXTS_SHOWN)
    .map((context) => `- ${context.label}: ${describeFullness(context)}`);
  return paragraphs(
    describeUsage(voice, report),
    rows.length > 0 && [voice.say(`by-${by}`), ...rows].join('\n'),
    count > 0 && voice.say('and-more', { count }),
    contexts.length > 0 && [voice.say('usage-contexts'), ...contexts].join('\n'),
    describeGaps(voice, report.gaps),
  );
};

export const digestReply: Reply<'digest'> = ({ voice }, digest) =>
  describeDigest(voice, digest, Math.round(NEWS_SHOWN / digest.hosts.length));

export const exportReply: Reply<'export'> = ({ voice }, { session }) =>
  voice.say('export-where', session);

function paragraphs(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
