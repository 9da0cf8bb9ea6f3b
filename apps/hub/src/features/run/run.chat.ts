import { proposePresetRun, proposeRun } from '#features/run';
import { fold } from '#protocol';
import { isPath } from '../../core/fleet/directories.js';
import { DASHES, tidy } from '../../core/messenger/arguments.js';
import { proposing, type Command } from '../../core/messenger/command.js';
import type { Verb, Vocabulary } from '../../core/messenger/verb.js';
import type { NewSession } from './run.service.js';

const VALUE = '(?:["“]([^"”]*)["”]|(\\S+))';
const FLAG = `(?:${DASHES}(name|agent|model|worktree|check)|-(w))[=\\s]+${VALUE}`;
const LEADING_FLAG = new RegExp(`^${FLAG}\\s*`, 'i');
/** Other flags at the end are more likely part of a command in the prompt, as in `prettier --check .`. */
const TRAILING_FLAG = new RegExp(`\\s${DASHES}(agent|model|worktree)[=\\s]+${VALUE}$`, 'i');
const WORD = new RegExp(`^${VALUE}\\s*`);
/** A flag and its value fit in this much, so a long prompt is not searched for one. */
const TRAILING_CHARS = 300;

/** `mayGuess` lets all of it be the prompt, with nothing to show that a new session is meant. */
export function parseRun(
  rest: string,
  vocabulary: Vocabulary,
  mayGuess = false,
): NewSession | undefined {
  const run: NewSession = {};
  let text = rest;
  let hasPlace = false;
  for (;;) {
    const flag = LEADING_FLAG.exec(text);
    const [taken = '', quoted, bare] = WORD.exec(text) ?? [];
    const word = quoted ?? bare ?? '';
    if (flag) run[(flag[1]?.toLowerCase() ?? 'worktree') as keyof NewSession] = flag[3] ?? flag[4];
    else if (!word || hasPlace) break;
    else if (!run.host && vocabulary.filterFor(fold(word))?.host) run.host = fold(word);
    else if (vocabulary.isA('preset', tidy(word))) [run.preset, hasPlace] = [tidy(word), true];
    else if (/^(here|\.|这里)$/i.test(word)) hasPlace = true;
    else if (isPath(word) || vocabulary.isDirectory(word.split('/')[0]!, run.host))
      [run.directory, hasPlace] = [word, true];
    else if (!run.agent && vocabulary.isAgent(fold(word))) run.agent = fold(word);
    else break;
    text = text.slice((flag?.[0] ?? taken).length);
  }
  for (let flag; (flag = TRAILING_FLAG.exec(text.slice(-TRAILING_CHARS)));) {
    const name = flag[1]!.toLowerCase() as keyof NewSession;
    if (run[name]) break;
    run[name] = flag[2] ?? flag[3];
    text = text.slice(0, -flag[0].length).trimEnd();
  }
  // "run the tests" is more likely meant for the current session than for a new one.
  const isClear = text === '' || text !== rest;
  return isClear || mayGuess ? { ...run, prompt: text || undefined } : undefined;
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
      const input = parseRun(rest, vocabulary, vocabulary.isModelLine);
      return input && proposingRun(input);
    },
  },
];
