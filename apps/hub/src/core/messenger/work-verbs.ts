import { CODE } from '#protocol';
import { parseWhen } from '../../features/schedules/when.js';
import { parseRun, parseSend } from './acting-verbs.js';
import { tidy, wordsOf } from './arguments.js';
import type { Command, Verb, Vocabulary } from './verb.js';

/** The time ends where the action begins. */
const TIMED =
  /^(.{2,80}?)[\s,，:：]*(?:--tz[=\s]+([^\s,，]+)[\s,，]+)?(?:(?<![a-z])(run|send)(?![a-z])|(运行|新建|发送))[\s:：]*(.*)$/is;

const ACTIONS = {
  list: /^(list|ls|列出|)$/,
  add: /^(add|添加)$/,
  remove: /^(remove|rm|delete|删除)$/,
  prune: /^(prune|清理)$/,
  pause: /^(pause|暂停)$/,
  resume: /^(resume|恢复)$/,
  run: /^(run|运行)$/,
  history: /^(history|历史)$/,
};

/** "Every weekday at 9, run …" needs no verb, provided that its time can be read. */
export function parseSchedule(
  text: string,
  vocabulary: Vocabulary,
  hasVerb = false,
): Command | undefined {
  const [, when, timeZone, english, chinese, rest = ''] = TIMED.exec(text) ?? [];
  if (!when || !(parseWhen(when) || (hasVerb && vocabulary.isLastResort))) return undefined;
  const action = /send|发送/i.test(english ?? chinese!)
    ? parseSend(rest)
    : parseRun(rest, vocabulary);
  return action && { kind: 'schedule', when, timeZone, action };
}

/** The first word as one of the actions, if it is one, and what follows it as written. */
function split(rest: string): [keyof typeof ACTIONS | undefined, string] {
  const [taken = '', word = ''] = /^(\S+)\s*/.exec(rest) ?? [];
  const action = (Object.keys(ACTIONS) as (keyof typeof ACTIONS)[]).find((each) =>
    ACTIONS[each].test(tidy(word)),
  );
  return action ? [action, rest.slice(taken.length)] : [undefined, rest];
}

function parseSchedules(rest: string): Command | undefined {
  const [how, tail] = split(rest);
  const code = tidy(tail);
  if (how === 'list' && !code) return { kind: 'schedules' };
  if (!CODE.test(code)) return undefined;
  if (how === 'pause' || how === 'remove') return { kind: 'stopSchedule', code, how };
  if (how === 'resume' || how === 'run') return { kind: 'startSchedule', code, how };
  return how === 'history' || !how ? { kind: 'scheduleHistory', code } : undefined;
}

function parsePresets(rest: string, vocabulary: Vocabulary): Command | undefined {
  const [action, tail] = split(rest);
  const [, name, definition] = /^(\S+)\s*(.*)$/s.exec(tail) ?? [];
  if (action === 'list' && !name) return { kind: 'presets' };
  if (action === 'remove' && name && !definition) return { kind: 'removePreset', name: tidy(name) };
  if (action !== 'add' || !name || !definition) return undefined;
  // The rest is written as for `run`, with a workspace that no host need have yet.
  const run = parseRun(definition, {
    ...vocabulary,
    filterFor: () => undefined,
    isPreset: () => false,
    isDirectory: () => true,
  });
  if (!run?.directory || run.name || run.worktree) return undefined;
  const { directory: workspace, prompt, agent, model, check } = run;
  return { kind: 'addPreset', name, workspace, prompt, agent, model, check };
}

function parseWorktrees(rest: string, vocabulary: Vocabulary): Command | undefined {
  const [action = 'list', tail] = split(rest);
  const words = wordsOf(tail);
  const host =
    words.length > (action === 'remove' ? 1 : 0)
      ? vocabulary.filterFor(words[0]!)?.host
      : undefined;
  const [name, ...extra] = words.slice(host ? 1 : 0);
  if (action === 'remove')
    return name && extra.length === 0 ? { kind: 'removeWorktrees', host, name } : undefined;
  if (name) return undefined;
  return action === 'prune'
    ? { kind: 'removeWorktrees', host }
    : action === 'list'
      ? { kind: 'worktrees', host }
      : undefined;
}

export const WORK_VERBS: readonly Verb[] = [
  {
    words: ['schedule', '定时'],
    help: [
      '`schedule CRON|in 2h|tomorrow at 9, run|send …`: do it later',
      '`定时 每个工作日9点|2小时后|CRON，运行|发送 …`：稍后执行',
    ],
    parse: (rest, vocabulary) => parseSchedule(rest, vocabulary, true),
  },
  {
    words: ['schedules', '定时任务'],
    help: [
      '`schedules [pause|resume|remove|run|history CODE]`',
      '`定时任务 [暂停|恢复|删除|运行|历史 编号]`',
    ],
    parse: parseSchedules,
  },
  {
    words: ['presets', 'preset', '预设'],
    help: [
      '`presets [add NAME DIR PROMPT|remove NAME]`',
      '`预设 [添加 名字 工作区 提示|删除 名字]`',
    ],
    parse: parsePresets,
  },
  {
    words: ['worktrees', 'worktree', '工作树'],
    help: ['`worktrees [prune|remove NAME]`', '`工作树 [清理|删除 名字]`'],
    parse: parseWorktrees,
  },
  {
    words: ['fix', '修复'],
    help: ['`fix CODE`: send it a failed check', '`修复 编号`：把未通过的检查发回会话'],
    parse: (rest) => (CODE.test(tidy(rest)) ? { kind: 'fix', code: tidy(rest) } : undefined),
  },
];
