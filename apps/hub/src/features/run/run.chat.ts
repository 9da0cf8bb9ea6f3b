import { proposePresetRun, proposeRun } from '#features/run';
import { fold } from '#protocol';
import { isPath } from '../../core/fleet/directories.js';
import { DASHES, tidy } from '../../core/messenger/arguments.js';
import { proposing, type Command } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import type { NewSession } from './run.service.js';

const RUN_FLAG = new RegExp(
  `^${DASHES}(name|agent|model|worktree|check)[=\\s]+(?:["“](.*?)["”]|(\\S+))\\s*`,
  'i',
);

export function parseRun(rest: string, vocabulary: Vocabulary): NewSession | undefined {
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
    else if (vocabulary.isA('preset', tidy(word))) [run.preset, hasPlace] = [tidy(word), true];
    else if (/^(here|\.|这里)$/i.test(word)) hasPlace = true;
    else if (isPath(word) || vocabulary.isDirectory(word.split('/')[0]!, run.host))
      [run.directory, hasPlace] = [word, true];
    else break;
    text = text.slice((flag?.[0] ?? taken).length);
  }
  // "run the tests" is more likely meant for the current session than for a new one.
  const isClear = text === '' || text !== rest;
  return isClear || vocabulary.isLastResort ? { ...run, prompt: text || undefined } : undefined;
}

export function proposingRun({ preset, ...input }: NewSession): Command {
  return preset === undefined
    ? proposing(proposeRun, input)
    : proposing(proposePresetRun, { ...input, preset });
}

export const RUN_VERBS: Verb[] = [
  {
    words: ['run', '运行', '新建'],
    help: 'help-run',
    parse(rest, vocabulary) {
      const input = parseRun(rest, vocabulary);
      return input && proposingRun(input);
    },
  },
];
