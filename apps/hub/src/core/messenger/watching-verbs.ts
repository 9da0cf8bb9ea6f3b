import { durationMs } from '#text';
import { isTarget, tidy } from './arguments.js';
import type { Verb } from './verb.js';

function watching(on: boolean): Verb['parse'] {
  return (rest, vocabulary) => {
    const word = tidy(rest);
    if (word === '') return { kind: 'watch', on };
    if (/^(all|全部|所有)$/.test(word)) return { kind: 'watch', on, all: true };
    const host = vocabulary.filterFor(word)?.host;
    if (host) return { kind: 'watch', on, host };
    return isTarget(word) || /^\d+$/.test(word) ? { kind: 'watch', on, session: word } : undefined;
  };
}

export const WATCHING_VERBS: readonly Verb[] = [
  {
    words: ['watch', '关注', '订阅'],
    help: [
      '`watch`, `unwatch [all|HOST|@SESSION]`: be told here when sessions need you or finish',
      '`关注`、`取消关注 [全部|主机|@会话]`：会话需要你或完成时在这里通知',
    ],
    parse: watching(true),
  },
  { words: ['unwatch', '取消关注', '取消订阅'], parse: watching(false) },
  {
    words: ['mute', '静音', '免打扰'],
    help: ['`mute 2h`, `unmute`: pause that', '`静音 2小时`、`取消静音`：暂停这些通知'],
    parse(rest) {
      const ms = durationMs(tidy(rest).replace(/^for /, '') || '1h');
      return ms === undefined ? undefined : { kind: 'mute', ms };
    },
  },
  {
    words: ['unmute', '取消静音'],
    parse: (rest) => (tidy(rest) === '' ? { kind: 'mute', ms: 0 } : undefined),
  },
];
