// Whoever approves a command must see what it runs and what it acts on, even where that looks like a secret.
import type { Finding } from './secret-finding.js';
import { secretsIn } from './secrets.js';

/** Nothing in this can end a word, start a command or read a variable. */
const INERT = /(?:[\p{L}\d_+/.=@!#%^*?~:,-]|\$\$)+/gu;
/** After an operator, only this cannot be a program, a file or a variable. */
const GIBBERISH = /^[^/]*(?:[!@#%^+]|\d[A-Za-z]+\d)[^/]*$/;
/** It could be the name of a program, a file, a host or a database. */
const READABLE = /^(?![\da-f-]{16})(?!.*\d[a-z]+\d)[a-z\d_.*/:-]+$/;
/** This matches words and numbers with something between them, as in `learn-2024-data`. */
const WORDS = /^[_-]?(?:(?:[A-Z]?[a-z]+\d{0,4}|[A-Z]+|\d{1,8})(?:[./:_-]+|$)){2,}$/;
const PATH = /^\/+[A-Z]?[a-z]{2,}\//;
const PATH_STEP = /(?:^|\/)[A-Z]?[a-z]{3,}(?:\/|$)/;

const DECODES = /base64 +-|b64decode|atob\(|xxd +-|openssl (?:enc|base64)/;
/** A name that only contains one of these words, such as `eval.py` or `sh-lint`, runs no text. */
const RUNS_TEXT =
  /(?<![\w-])eval(?:\(|\s+\S)|(?<!\|)\| *(?:sudo +)?(?:xargs|(?:ba|z|da)?sh)(?![\w.-])/;
/** Such a variable is a word of its own or part of a path, and is not passed on as a secret. */
const USED_VARIABLE = /(?<=(?:^|[\s;|&(`/])(?<!(?:-p|password|token|Bearer|:) )["']?\$\{?)\w+/g;
/** What follows is a file. */
const BEFORE_FILE =
  /(?:^|[\s;|&(])(?:rm|rmdir|mv|cp|scp|rsync|ln|chmod|chown|cd|tee) (?:(?!:\/\/)[^;|&\\])*$|\S >>? ?["'~]?$/;
const LINE_REACH = 300;

/** Only those parts of a secret are found that can be hidden without hiding what the command does. */
export function secretsInCommand(text: string): Finding[] {
  const variables = new Set(text.match(USED_VARIABLE));
  const decodes = DECODES.test(text);
  return secretsIn(text).flatMap((finding) => {
    const { from, to, by, name = '' } = finding;
    const runs = [...text.slice(from, to).matchAll(INERT)];
    const value = runs[0]?.index === 0 ? runs[0][0] : '';
    const before = text
      .slice(Math.max(from - LINE_REACH, 0), from)
      .split('\n')
      .at(-1)!;
    const [after = ''] = text.slice(to, to + LINE_REACH).split('\n', 1);
    const isUsed = by === 'random' || variables.has(name) || RUNS_TEXT.test(before + after);
    if (isUsed && READABLE.test(value)) return [];
    if ((decodes && by === 'random') || namesSomething(finding, value, before)) return [];
    return runs
      .filter(
        ({ 0: run, index }) =>
          index === 0 || (GIBBERISH.test(run) && !/[${]/.test(text[from + index - 1]!)),
      )
      .map(({ 0: run, index }) => ({
        ...finding,
        from: from + index,
        to: from + index + run.length,
      }));
  });
}

/** Some findings are more likely a path, a host or the name of what is acted on. */
function namesSomething({ by, name = '' }: Finding, value: string, before: string): boolean {
  if (BEFORE_FILE.test(before)) return true;
  // A line of a private key has only a margin before it, and may have a word in it by chance.
  if (by === 'random') return (/[a-z] /.test(before) ? PATH_STEP : PATH).test(value);
  if (by === 'place' || /pass|pw/i.test(name) || !WORDS.test(value)) return false;
  return by === 'prefix' || name.startsWith('--') || before.endsWith(':') || /[./]/.test(value);
}
