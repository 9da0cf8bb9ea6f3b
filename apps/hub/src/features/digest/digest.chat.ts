import { digestLines, getDigest } from '#features/digest';
import { durationMs } from '#text';
import { tidy } from '../../core/messenger/arguments.js';
import { command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

/** A digest's hosts share this number, so that it stays near one IM message. */
const NEWS_SHOWN = 5;
/** A longer time is cut to the most that the intent takes, which is nearly three years. */
const MOST_MINUTES = 1_500_000;

export const DIGEST_VERBS: Verb[] = [
  {
    words: ['digest', '摘要', '简报'],
    help: 'help-digest',
    parse(rest) {
      const ms = durationMs(tidy(rest).replace(/^(last |最近 ?)/, ''));
      if (!ms && tidy(rest) !== '') return undefined;
      return command(
        getDigest,
        { minutes: ms && Math.min(Math.ceil(ms / 60_000), MOST_MINUTES) },
        ({ voice }, digest) =>
          digestLines(voice, digest, Math.round(NEWS_SHOWN / digest.hosts.length)),
      );
    },
  },
];
