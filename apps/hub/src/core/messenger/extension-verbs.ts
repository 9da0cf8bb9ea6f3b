import { EXTENSION_KINDS, type ExtensionFilter } from '#features/extensions';
import { SHARED } from '#protocol';
import { wordsOf } from './arguments.js';
import type { Verb, Vocabulary } from './verb.js';

const IN_CHINESE: Record<string, string> = { 技能: 'skill', 钩子: 'hook', 插件: 'plugin' };

function meaningOf(word: string, vocabulary: Vocabulary): ExtensionFilter {
  const kind = EXTENSION_KINDS.find((each) =>
    [each, `${each}s`].includes(IN_CHINESE[word] ?? word),
  );
  if (kind) return { kind };
  if (vocabulary.filterFor(word)?.host) return { host: word };
  return vocabulary.isAgent(word) || word === SHARED ? { agent: word } : { name: word };
}

export const INVENTORY_VERBS: readonly Verb[] = [
  {
    words: ['extensions', 'extension', '扩展'],
    help: [
      '`extensions [HOST|KIND|NAME]`: skills, MCP, hooks; what differs',
      '`扩展 [主机|类型|名字]`：技能、MCP、钩子，以及哪里不一致',
    ],
    parse(rest, vocabulary) {
      const parts = wordsOf(rest).map((word) => meaningOf(word, vocabulary));
      const filter = Object.assign({}, ...parts) as ExtensionFilter;
      // Two words that are both taken for a name are a sentence.
      return Object.keys(filter).length === parts.length
        ? { kind: 'extensions', filter }
        : undefined;
    },
  },
];
