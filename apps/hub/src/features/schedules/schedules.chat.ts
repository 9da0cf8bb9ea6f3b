import {
  describeRuns,
  describeSchedules,
  dismissFailedRun,
  listScheduleRuns,
  listSchedules,
  pauseSchedule,
  proposeResume,
  proposeScheduleRun,
  removeSchedule,
} from '#features/schedules';
import { proposeSend } from '#features/send';
import { CODE } from '#protocol';
import { inPages } from '../../core/messenger/pages.js';
import { tidy } from '../../core/messenger/arguments.js';
import { command, proposing, type Command } from '../../core/messenger/command.js';
import { splitSubcommand } from '../../core/messenger/subcommands.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import { parseRun, proposingRun } from '../run/run.chat.js';
import { parseSend } from '../send/send.chat.js';
import { parseWhen } from './when.js';

/** The time ends where the action begins. */
const TIMED =
  /^(.{2,80}?)[\s,，:：]*(?:--tz[=\s]+([^\s,，]+)[\s,，]+)?(?:(?<![a-z])(run|send)(?![a-z])|(运行|新建|发送))[\s:：]*(.*)$/is;

const RUNS_SHOWN = 5;

/** "Every weekday at 9, run …" needs no verb, provided that its time can be read. */
function parseSchedule(text: string, vocabulary: Vocabulary, hasVerb = false): Command | undefined {
  const [, when, timeZone, english, chinese, rest = ''] = TIMED.exec(text) ?? [];
  if (!when || !(parseWhen(when) || (hasVerb && vocabulary.isLastResort))) return undefined;
  if (/send|发送/i.test(english ?? chinese!))
    return proposing(proposeSend, { ...parseSend(rest, vocabulary), when, timeZone });
  const run = parseRun(rest, vocabulary, vocabulary.isLastResort);
  return run && proposingRun({ ...run, when, timeZone });
}

function parseSchedules(rest: string): Command | undefined {
  const [how = 'history', tail] = splitSubcommand(rest);
  const code = tidy(tail);
  if (how === 'list' && !code)
    return inPages(listSchedules, {}, (voice, all, page) => describeSchedules(voice, page(all)));
  if (!CODE.test(code)) return undefined;
  if (how === 'resume' || how === 'run')
    return proposing(how === 'run' ? proposeScheduleRun : proposeResume, { code });
  if (how === 'history')
    return inPages(listScheduleRuns, { code }, (voice, runs, page) =>
      describeRuns(voice, page(runs, RUNS_SHOWN)),
    );
  if (how === 'dismiss')
    return command(dismissFailedRun, { code }, ({ voice }) =>
      voice.say('schedule-was-dismissed', { code }),
    );
  if (how !== 'pause' && how !== 'remove') return undefined;
  const intent = how === 'pause' ? pauseSchedule : removeSchedule;
  return command(intent, { code }, ({ voice }) => voice.say(`schedule-was-${how}d`, { code }));
}

export const SCHEDULES_VERBS: Verb[] = [
  {
    words: ['schedule', '定时'],
    help: 'help-schedule',
    parseUnmarked: parseSchedule,
    parse: (rest, vocabulary) => parseSchedule(rest, vocabulary, true),
  },
  {
    words: ['schedules', '定时任务'],
    help: 'help-schedules',
    parse: parseSchedules,
  },
];
