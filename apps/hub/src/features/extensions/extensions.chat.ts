import {
  compareExtensions,
  EXTENSION_KINDS,
  listExtensions,
  SHARED,
  type ExtensionFilter,
  type MatrixCell,
  type MatrixRow,
} from '#features/extensions';
import { Voice } from '#phrases';
import { grouped } from '#protocol';
import { inParagraphs, snippet } from '#text';
import { wordsOf } from '../../core/messenger/arguments.js';
import { command, continueWith, type Command } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';

const ROWS = 10;
const HOSTS_NAMED = 4;

const IN_CHINESE: Record<string, string> = { 技能: 'skill', 钩子: 'hook', 插件: 'plugin' };

function meaningOf(word: string, vocabulary: Vocabulary): ExtensionFilter {
  const kind = EXTENSION_KINDS.find((each) =>
    [each, `${each}s`].includes(IN_CHINESE[word] ?? word),
  );
  if (kind) return { kind };
  if (vocabulary.filterFor(word)?.host) return { host: word };
  return vocabulary.isAgent(word) || word === SHARED ? { agent: word } : { name: word };
}

/** What differs comes first, since that is what is usually being looked for. */
function extensions(filter: ExtensionFilter, skip = 0): Command {
  return command(listExtensions, filter, (chat, inventory) => {
    const { voice } = chat;
    const rows = compareExtensions(inventory).sort((a, b) => unevenness(b) - unevenness(a));
    const [count, uneven] = [rows.length, rows.filter(unevenness).length];
    const remaining = count - skip - ROWS;
    const problems = inventory.hosts.flatMap(({ host, problems }) =>
      problems.map((problem) => `${host}: ${voice.tell(problem)}`),
    );
    return inParagraphs(
      count > 0 ? voice.say('extensions-heading', { count, uneven }) : voice.say('extensions-none'),
      rows
        .slice(skip, skip + ROWS)
        .map((row) => describeRow(voice, row))
        .join('\n'),
      skip === 0 ? [...problems.slice(0, ROWS), ...(problems[ROWS] ? ['…'] : [])].join('\n') : '',
      continueWith(
        chat,
        remaining > 0 && extensions(filter, skip + ROWS),
        voice.say('extensions-more', { count: remaining }),
      ),
    );
  });
}

/** Few people want each extension in every agent, so being missing counts for less. */
function unevenness({ cells }: MatrixRow): number {
  const standings = new Set(cells.map(({ standing }) => standing));
  return standings.has('different') || standings.has('disabled') ? 2 : +standings.has('missing');
}

function describeRow(voice: Voice, { kind, name, project, cells }: MatrixRow): string {
  const lines = (['enabled', 'different', 'disabled', 'missing'] as const).flatMap((standing) => {
    const places = placesOf(cells.filter((cell) => cell.standing === standing));
    return places ? `    ${voice.say(`standing-${standing}`, { places })}` : [];
  });
  const heading = `- ${kind} ${snippet(name, 60)}${project ? ` · ${snippet(project, 24)}` : ''}`;
  return [heading, ...lines].join('\n');
}

function placesOf(cells: MatrixCell[]): string {
  const hosts = [...grouped(cells, ({ host }) => host)].map(
    ([host, each]) => `${host} (${each.map(({ agent }) => agent).join(', ')})`,
  );
  const others = hosts.length > HOSTS_NAMED ? [`+${hosts.length - HOSTS_NAMED}`] : [];
  return [...hosts.slice(0, HOSTS_NAMED), ...others].join(', ');
}

export const EXTENSIONS_VERBS: Verb[] = [
  {
    words: ['extensions', 'extension', '扩展'],
    help: 'help-extensions',
    parse(rest, vocabulary) {
      const parts = wordsOf(rest).map((word) => meaningOf(word, vocabulary));
      const filter = Object.assign({}, ...parts) as ExtensionFilter;
      // Two words that are both taken for a name are a sentence.
      return Object.keys(filter).length === parts.length ? extensions(filter) : undefined;
    },
  },
];
