import { muteWatching, setWatching } from '#features/watch';
import type { InputOf } from '#protocol';
import { durationMs } from '#text';
import { alone, isTarget, tidy } from '../../core/messenger/arguments.js';
import { command, type Command } from '../../core/messenger/command.js';
import type { Parser, Verb } from '../../core/messenger/verb.js';

function watching(on: boolean): Parser {
  return (rest, vocabulary) => {
    const word = tidy(rest);
    if (word === '') return watch({ on });
    if (/^(all|全部|所有)$/.test(word)) return watch({ on, all: true });
    const host = vocabulary.filterFor(word)?.host;
    if (host) return watch({ on, host });
    return isTarget(word) || /^\d+$/.test(word) ? watch({ on, session: word }) : undefined;
  };
}

function watch(input: InputOf<typeof setWatching>): Command {
  return command(setWatching, input, ({ voice, caller }, { all, owned, named }) => {
    const scopes = [
      ...(all ? [voice.say('scope-all')] : []),
      ...(owned ? [voice.say('scope-owned')] : []),
      ...named,
    ];
    if (scopes.length === 0) return voice.say('watching-nothing');
    const watching = voice.say('watching', { scopes: scopes.join(', ') });
    return input.on && caller.chat?.platform
      ? `${watching}\n${voice.say('watch-warning')}`
      : watching;
  });
}

function mute(ms: number): Command {
  return command(muteWatching, { ms }, ({ voice }, { all, owned, named }) => {
    if (!all && !owned && named.length === 0) return voice.say('watching-nothing');
    return ms > 0 ? voice.say('muted', { time: voice.duration(ms) }) : voice.say('unmuted');
  });
}

export const WATCH_VERBS: Verb[] = [
  {
    words: ['watch', '关注', '订阅'],
    help: 'help-watch',
    parse: watching(true),
  },
  {
    words: ['unwatch', '取消关注', '取消订阅'],
    parse: watching(false),
  },
  {
    words: ['mute', '静音', '免打扰'],
    help: 'help-mute',
    parse(rest) {
      const ms = durationMs(tidy(rest).replace(/^for /, '') || '1h');
      return ms === undefined ? undefined : mute(ms);
    },
  },
  {
    words: ['unmute', '取消静音'],
    parse: alone(mute(0)),
  },
];
