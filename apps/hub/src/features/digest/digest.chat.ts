import { digestLines, getDigest, groupsOf } from '#features/digest';
import { durationMs } from '#text';
import { tidy } from '../../core/messenger/arguments.js';
import { inPages } from '../../core/messenger/pages.js';
import type { Verb } from '../../core/messenger/verb.js';

/** This many entries fit one IM message. */
const NEWS_SHOWN = 10;
/** A longer time is cut to the most that the intent takes, which is nearly three years. */
const MOST_MINUTES = 1_500_000;

export const DIGEST_VERBS: Verb[] = [
  {
    words: ['digest', '摘要', '简报'],
    help: 'help-digest',
    parse(rest) {
      const ms = durationMs(tidy(rest).replace(/^(last |最近 ?)/, ''));
      if (!ms && tidy(rest) !== '') return undefined;
      return inPages(
        getDigest,
        { minutes: ms && Math.min(Math.ceil(ms / 60_000), MOST_MINUTES) },
        (voice, digest, page) => [
          ...digestLines(voice, digest, (entries) => page(entries, NEWS_SHOWN)),
          { about: groupsOf(digest).flatMap(({ sessions }) => sessions.map(({ id }) => id)) },
        ],
      );
    },
  },
];
