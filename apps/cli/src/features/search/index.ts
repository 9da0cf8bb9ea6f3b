import type { Command } from 'commander';
import { describeHit, searchSessions } from '#features/search';
import { LIMITS, type InputOf } from '#protocol';
import { describeGaps } from '#wording';
import type { ToolLoader } from '../../core/feature.js';
import { queryOf, takingText } from '../../core/free-text.js';
import { connect, connectForRows } from '../../core/hub.js';
import { dataCommand, HOST_OPTION, numberFor, type JsonOption } from '../../core/options.js';
import { remark, show, voice } from '../../core/output.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  takingText(
    dataCommand(program, 'search <words...>', "find prompts, replies and edited files' names"),
    0,
  )
    .option(...HOST_OPTION)
    .option('--limit <count>', 'how many sessions', numberFor(searchSessions.input.limit), 20)
    .action(search);
}

async function search(
  words: string[],
  { json, ...query }: JsonOption & Omit<InputOf<typeof searchSessions>, 'text'>,
): Promise<void> {
  const { hits, hasMore, gaps } = await (json ? connect() : connectForRows()).call(searchSessions, {
    // The hub gets one character too many at most, so that it refuses in its own words, and not for a long URL.
    text: queryOf(words).slice(0, LIMITS.searchChars + 1),
    ...query,
  });
  const entries = hits.map((hit, index) => {
    const how = `agentmesh read ${hit.handle}${hit.message ? ` --message ${hit.message}` : ''}`;
    return `${index + 1}. ${describeHit(voice, hit)}\n  ${how}`;
  });
  await show({ json }, hits, () => entries.join('\n\n') || voice.say('search-none'));
  if (hasMore && !json) remark('\nMore sessions match. Add a word, or raise --limit.');
  if (gaps.length > 0) remark(describeGaps(voice, gaps));
}
