import { endTalk, proposeTalk } from '#features/talk';
import { durationMs } from '#text';
import { alone, optionalTarget, tidy } from '../../core/messenger/arguments.js';
import { command, proposing, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

/** The time comes last, with or without "for". */
const TIME = /(?:^|\s)(?:for\s+)?(\d[\d.]{0,8}\s?[^\s\d]\S{0,20})$/;

function parseTalk(rest: string): Command | undefined {
  const text = tidy(rest).replace(/^(to|with)\s+/, '');
  const time = TIME.exec(text);
  const ms = time ? durationMs(time[1]!) : undefined;
  const target = optionalTarget(ms === undefined ? text : text.slice(0, time!.index));
  return target && proposing(proposeTalk, { ...target, minutes: ms && Math.ceil(ms / 60_000) });
}

export const TALK_VERBS: Verb[] = [
  { words: ['talk', '对话'], help: 'help-talk', parse: parseTalk },
  {
    words: ['done', '结束', '结束对话'],
    parse: alone(command(endTalk, {}, ({ voice }) => voice.say('talk-done'))),
  },
];
