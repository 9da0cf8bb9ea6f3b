import { hitLines, searchSessions } from '#features/search';
import { inParagraphs, type Line } from '#text';
import { describeGaps } from '#wording';
import type { ReplyItem } from '../../core/conversations/reply.js';
import { command, continueWith, offerToSend, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const HITS = 5;
/** "search for other callers of that function" is more likely a task than a query. */
const SENTENCE = /^for\s|^(\S+\s+){4}\S/i;

function search(text: string, skip = 0): Command {
  return command(searchSessions, { text, skip, limit: HITS }, (chat, { hits, hasMore, gaps }) => {
    const { voice } = chat;
    const entries = hits.map((hit, index) => {
      const { message: id } = hit;
      const [heading, quote] = hitLines(voice, hit);
      return inParagraphs<Line>(
        [`${skip + index + 1}. ${heading}`, quote],
        !!id && voice.say('hit-read', { handle: hit.handle, id }),
      );
    });
    const reply = inParagraphs<ReplyItem>(
      ...entries,
      hits.length === 0 && voice.say(skip > 0 ? 'nothing-more' : 'search-none'),
      continueWith(chat, hasMore && search(text, skip + hits.length), voice.say('search-more')),
      describeGaps(voice, gaps),
      skip === 0 && SENTENCE.test(text) && offerToSend(chat, chat.currentIfAny()),
    );
    return [{ about: hits.map(({ id }) => id) }, ...reply];
  });
}

export const SEARCH_VERBS: Verb[] = [
  {
    words: ['search', '搜索', '搜'],
    help: 'help-search',
    parse: (text) => search(text),
  },
];
