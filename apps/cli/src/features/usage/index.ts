import { Option, type Command } from 'commander';
import {
  describeCost,
  describeFullness,
  describeQuota,
  describeUsage,
  getUsage,
  nameOfQuota,
  refreshPrices,
  TOKEN_USES,
  USAGE_DIMENSIONS,
  type UsageDimension,
} from '#features/usage';
import type { InputOf } from '#protocol';
import { compact } from '#text';
import { describeGaps } from '#wording';
import { connect } from '../../core/hub.js';
import { dataCommand, HOST_OPTION, numberFor, type JsonOption } from '../../core/options.js';
import { remark, show, table, voice } from '../../core/output.js';

export function addCommands(program: Command): void {
  const command = dataCommand(
    program,
    'usage',
    'tokens, estimated cost, quotas, and how full each live context is',
  )
    .option(
      '--days <count>',
      'how many, counting today (default: 7)',
      numberFor(getUsage.input.days),
    )
    .addOption(new Option('--all', 'all time').conflicts('days'))
    .addOption(new Option('--by <what>', 'the rows').choices(USAGE_DIMENSIONS).default('day'))
    .option(...HOST_OPTION)
    .action(usage);

  dataCommand(command, 'refresh', 'download the latest prices').action(async (_, own: Command) => {
    const prices = await connect().call(refreshPrices, {});
    await show(own.optsWithGlobals<JsonOption>(), prices, () =>
      voice.say('prices-refreshed', prices),
    );
  });
}

async function usage({
  json,
  by,
  ...query
}: JsonOption & InputOf<typeof getUsage> & { by: UsageDimension }): Promise<void> {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const report = await connect().call(getUsage, { ...query, timeZone });
  const heading = [by.toUpperCase(), 'INPUT', 'OUTPUT', 'CACHE READ', 'CACHE WRITE', 'EST. COST'];
  const rows = report.by[by].map((group) => [
    group.label,
    ...TOKEN_USES.map((use) => compact(group[use])),
    describeCost(voice, group.cost),
  ]);
  const contexts = report.contexts.map((context) => [context.label, describeFullness(context)]);
  const quotas = report.quotas.map((quota) => [
    nameOfQuota(voice, quota),
    describeQuota(voice, quota),
  ]);
  await show({ json }, report, async () =>
    [
      describeUsage(voice, report),
      ...(rows.length > 0 ? [await table(heading, rows)] : []),
      ...(quotas.length > 0 ? [await table(['QUOTA', 'LAST KNOWN'], quotas)] : []),
      ...(contexts.length > 0 ? [await table(['LIVE SESSION', 'CONTEXT'], contexts)] : []),
    ].join('\n\n'),
  );
  if (report.gaps.length > 0) remark(describeGaps(voice, report.gaps));
}
