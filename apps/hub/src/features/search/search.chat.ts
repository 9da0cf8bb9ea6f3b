import { describeHit, searchSessions } from '#features/search';
import { paragraphs } from '#text';
import { describeGaps } from '#wording';
import { command, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const HITS = 5;

function search(text: string, skip = 0): Command {
  return command(searchSessions, { text, skip, limit: HITS }, async (chat, input) => {
    const { voice } = chat;
    const { hits, hasMore, gaps } = await chat.carryOut(searchSessions, input);
    const entries = hits.map((hit, index) => {
      const { handle, message: id } = hit;
      return paragraphs(
        `${skip + index + 1}. ${describeHit(voice, hit)}`,
        !!id && voice.say('hit-read', { handle, id }),
      );
    });
    return {
      text: paragraphs(
        paragraphs(...entries) || voice.say(skip > 0 ? 'nothing-more' : 'search-none'),
        hasMore && voice.say('search-more'),
        describeGaps(voice, gaps),
      ),
      more: hasMore ? search(text, skip + hits.length) : undefined,
    };
  });
}

export const SEARCH_VERBS: Verb[] = [
  {
    words: ['search', '搜索', '搜'],
    help: 'help-search',
    parse: (text) => search(text),
  },
];
