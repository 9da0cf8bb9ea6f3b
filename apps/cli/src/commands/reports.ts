import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeChanges, type Changes, type ChangesQuery } from '#features/changes';
import { describeDigest, type Digest } from '#features/digest';
import { describeHit, type Findings } from '#features/search';
import {
  describeCost,
  describeFullness,
  describeUsage,
  TOKEN_USES,
  USAGE_DIMENSIONS,
  type UsageDimension,
  type UsageQuery,
  type UsageReport,
} from '#features/usage';
import { fold, LIMITS } from '#protocol';
import { compact, durationMs } from '#text';
import { describeGaps } from '#wording';
import { queryOf, takingText } from '../free-text.js';
import { connect, connectForRows, route } from '../hub.js';
import { dataCommand, wholeNumber, type JsonOption } from '../options.js';
import { remark, show, table, voice } from '../output.js';

const HOST = ['--host <name>', 'only on this host'] as const;

export function reportCommands(program: Command): void {
  takingText(
    dataCommand(program, 'search <words...>', "find prompts, replies and edited files' names"),
    0,
  )
    .option(...HOST)
    .option('--limit <count>', 'how many sessions', wholeNumber(1, LIMITS.searchHits), 20)
    .action(search);

  dataCommand(
    program,
    'changes <session>',
    'what its working tree has changed since the last commit',
  )
    .option('--diff', "with each file's diff")
    .option('--file <path>', 'only this file, with its diff')
    .action(async (session: string, { json, ...query }: JsonOption & ChangesQuery) => {
      const changes = await connect().get<Changes>(route`sessions/${session}/changes`, query);
      await show({ json }, changes, () => describeChanges(voice, changes));
      const count = changes.files.filter(
        ({ diff, summarised }) => (diff ?? summarised) === undefined,
      ).length;
      if (query.diff && count > 0) remark(`${count} diffs did not fit. --file PATH shows one.`);
    });

  dataCommand(program, 'usage', 'tokens, estimated cost, and how full each live context is')
    .option('--days <count>', 'how many, counting today (default: 7)', wholeNumber(1, 3650))
    .addOption(new Option('--all', 'all time').conflicts('days'))
    .addOption(new Option('--by <what>', 'the rows').choices(USAGE_DIMENSIONS).default('day'))
    .option(...HOST)
    .action(usage);

  dataCommand(program, 'digest', 'what waits, what failed and what finished, on each host')
    .argument('[period]', 'how far back, such as 8h or 3d (default: 24h)', minutesIn)
    .action(async (minutes: number | undefined, options: JsonOption) => {
      const digest = await connect().get<Digest>('digest', { minutes });
      await show(options, digest, () => describeDigest(voice, digest));
    });

  program
    .command('export <session>')
    .description('write a whole session as Markdown')
    .option('-o, --output <file>', 'to this new file, instead of standard output')
    .action(async (session: string, { output }: { output?: string }) =>
      (await import('../export.js')).exportSession(session, output),
    );
}

async function search(
  words: string[],
  { json, ...query }: JsonOption & { host?: string; limit: number },
): Promise<void> {
  const { hits, hasMore, gaps } = await (json ? connect() : connectForRows()).get<Findings>(
    'search',
    {
      // One more than the hub takes, so that it refuses in its own words and not for the length of the address.
      text: queryOf(words).slice(0, LIMITS.searchChars + 1),
      ...query,
    },
  );
  const entries = hits.map((hit, index) => {
    const how = `agentmesh read ${hit.handle}${hit.message ? ` --message ${hit.message}` : ''}`;
    return `${index + 1}. ${describeHit(voice, hit)}\n  ${how}`;
  });
  await show({ json }, hits, () => entries.join('\n\n') || voice.say('search-none'));
  if (hasMore && !json) remark('\nMore sessions match. Add a word, or raise --limit.');
  if (gaps.length > 0) remark(describeGaps(voice, gaps));
}

async function usage({
  json,
  by,
  ...query
}: JsonOption & UsageQuery & { by: UsageDimension }): Promise<void> {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const report = await connect().get<UsageReport>('usage', { ...query, timeZone });
  const heading = [by.toUpperCase(), 'INPUT', 'OUTPUT', 'CACHE READ', 'CACHE WRITE', 'EST. COST'];
  const rows = report.by[by].map((group) => [
    group.label,
    ...TOKEN_USES.map((use) => compact(group[use])),
    describeCost(voice, group.cost),
  ]);
  const contexts = report.contexts.map((context) => [context.label, describeFullness(context)]);
  await show({ json }, report, async () =>
    [
      describeUsage(voice, report),
      ...(rows.length > 0 ? [await table(heading, rows)] : []),
      ...(contexts.length > 0 ? [await table(['LIVE SESSION', 'CONTEXT'], contexts)] : []),
    ].join('\n\n'),
  );
  if (report.gaps.length > 0) remark(describeGaps(voice, report.gaps));
}

function minutesIn(text: string): number {
  const ms = durationMs(fold(text));
  if (!ms) throw new InvalidArgumentError('Write it as 90m, 8h or 3d.');
  return Math.ceil(ms / 60_000);
}
