import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import { DASHES, optionalTarget, targeted, wordsOf } from '../../core/messenger/arguments.js';
import { proposing, type Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const FORCE = new RegExp(`^${DASHES}?(force|强制)$`);

function parseTakeover(rest: string): Command | undefined {
  const words = wordsOf(rest);
  const target = optionalTarget(words.filter((word) => !FORCE.test(word)).join(' '));
  return (
    target &&
    proposing(proposeTakeover, { ...target, force: words.some((word) => FORCE.test(word)) })
  );
}

export const CONTROL_VERBS: Verb[] = [
  {
    words: ['interrupt', '打断', '中断'],
    help: 'help-interrupt',
    mistakenFor: ['stop', 'abort', 'pause'],
    parse: targeted((target) => proposing(proposeInterrupt, target)),
  },
  {
    words: ['takeover', '接管'],
    help: 'help-takeover',
    mistakenFor: ['resume', 'restart', 'attach', '恢复'],
    parse: parseTakeover,
  },
  {
    words: ['exit', '退出'],
    help: 'help-exit',
    mistakenFor: ['kill', 'quit', 'close', 'end', '关闭'],
    parse: targeted((target) => proposing(proposeExit, target)),
  },
];
