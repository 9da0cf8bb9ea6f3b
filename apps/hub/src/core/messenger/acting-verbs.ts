import { fold } from '#protocol';
import type { NewSession, OldIntent } from '../conductor/old-intents.js';
import { isPath } from '../fleet/directories.js';
import { alone, optionalTarget, targeted, targetsAndText, tidy, wordsOf } from './arguments.js';
import type { Command, Verb, Vocabulary } from './verb.js';

/** Phones turn two hyphens into a dash. */
const DASHES = '(?:--|—|–|－－)';
const SEND_FLAG = new RegExp(
  `^${DASHES}(interrupt|force|打断|强制|check[=\\s]+\\S+)(?:\\s+|$)`,
  'i',
);
const RUN_FLAG = new RegExp(
  `^${DASHES}(name|agent|model|worktree|check)[=\\s]+(?:["“](.*?)["”]|(\\S+))\\s*`,
  'i',
);
const FORCE = new RegExp(`^${DASHES}?(force|强制)$`);

/** Flags may come before or after the targets, but not inside the text. */
export function parseSend(rest: string): OldIntent<'send'> {
  const flags: Pick<OldIntent<'send'>, 'force' | 'interrupt' | 'check'> = {};
  const withoutFlags = (text: string): string => {
    const [taken, flag] = SEND_FLAG.exec(text) ?? [];
    if (!taken) return text;
    if (/^check/i.test(flag!)) flags.check = flag!.replace(/^check[=\s]+/i, '');
    else flags[/force|强制/i.test(flag!) ? 'force' : 'interrupt'] = true;
    return withoutFlags(text.slice(taken.length));
  };
  const { sessions, text } = targetsAndText(withoutFlags(rest));
  return {
    kind: 'send',
    sessions,
    text: withoutFlags(text),
    ...flags,
  };
}

function parseTakeover(rest: string): Command | undefined {
  const words = wordsOf(rest);
  const target = optionalTarget(words.filter((word) => !FORCE.test(word)).join(' '));
  return target && { kind: 'takeover', ...target, force: words.some((word) => FORCE.test(word)) };
}

export function parseRun(rest: string, vocabulary: Vocabulary): OldIntent<'run'> | undefined {
  const run: NewSession = {};
  let text = rest;
  let hasPlace = false;
  for (;;) {
    const flag = RUN_FLAG.exec(text);
    const [taken = '', quoted, bare] = /^(?:["“](.*?)["”]|(\S+))\s*/.exec(text) ?? [];
    const word = quoted ?? bare ?? '';
    if (flag) run[flag[1]!.toLowerCase() as keyof NewSession] = flag[2] ?? flag[3];
    else if (!word || hasPlace) break;
    else if (!run.host && vocabulary.filterFor(fold(word))?.host) run.host = fold(word);
    else if (vocabulary.isPreset(tidy(word))) [run.preset, hasPlace] = [tidy(word), true];
    else if (/^(here|\.|这里)$/i.test(word)) hasPlace = true;
    else if (isPath(word) || vocabulary.isDirectory(word.split('/')[0]!, run.host))
      [run.directory, hasPlace] = [word, true];
    else break;
    text = text.slice((flag?.[0] ?? taken).length);
  }
  // "run the tests" is more likely meant for the current session than for a new one.
  const isClear = text === '' || text !== rest;
  return isClear || vocabulary.isLastResort
    ? { kind: 'run', ...run, prompt: text || undefined }
    : undefined;
}

export const ACTING_VERBS: readonly Verb[] = [
  {
    words: ['send', '发送'],
    help: [
      '`send [--interrupt] [--check C] [@SESSION…] TEXT`: type a message into it',
      '`发送 [--打断] [--check 检查] [@会话…] 内容`：向会话输入一条消息',
    ],
    parse: parseSend,
  },
  {
    words: ['apply', '采纳'],
    help: [
      '`apply`: send it the answer of the last `ask`, to act on',
      '`采纳`：把上一次询问的回答发给会话去执行',
    ],
    parse: alone({ kind: 'apply' }),
  },
  {
    words: ['interrupt', '打断', '中断'],
    help: ['`interrupt [SESSION]`: end its current turn', '`打断 [会话]`：中止当前这一轮'],
    parse: targeted({ kind: 'interrupt' }),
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
    words: ['run', '运行', '新建'],
    help: [
      '`run [HOST] [DIR|PRESET|here] [--name|agent|model|worktree|check X] [PROMPT]`: start a new session',
      '`运行 [主机] [目录|预设|这里] [--name|agent|model|worktree|check 值] [提示]`：新建会话',
    ],
    parse: parseRun,
  },
  {
    words: ['exit', '退出'],
    help: ['`exit [SESSION]`: end the agent', '`退出 [会话]`：结束该 agent'],
    parse: targeted({ kind: 'exit' }),
  },
];
