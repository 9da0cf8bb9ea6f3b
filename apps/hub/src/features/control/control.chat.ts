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
    help: ['`interrupt [SESSION]`: end its current turn', '`打断 [会话]`：中止当前这一轮'],
    parse: targeted((target) => proposing(proposeInterrupt, target)),
  },
  {
    words: ['takeover', '接管'],
    help: [
      '`takeover [SESSION] [force]`: move it into tmux, or resume it there',
      '`接管 [会话] [强制]`：把会话移入 tmux，或在其中恢复',
    ],
    parse: parseTakeover,
  },
  {
    words: ['exit', '退出'],
    help: ['`exit [SESSION]`: end the agent', '`退出 [会话]`：结束该 agent'],
    parse: targeted((target) => proposing(proposeExit, target)),
  },
];
