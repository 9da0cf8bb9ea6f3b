import { inert } from './plain.js';

/** Every line is marked, so that nothing a worker writes can pass for the hub's own words. */
export function quoted(text: string): string {
  return inert(text)
    .trimEnd()
    .split('\n')
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

/** Shown letter for letter, inside a fence that the text cannot close. */
export function verbatim(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${inert(text)}\n${fence}`;
}

/** What an IM or cc-connect would act on: remote images, markup, calls to everybody, silence. */
const ACTIVE = /!(?=\[)|<(?=[@!#]|(at|a|img|font)\b)|@(?=(everyone|here|all)\b)|NO_(?=REPLY)/gi;

/** Breaks those up with a character that has no width. */
export function defused(text: string): string {
  return text.replace(ACTIVE, '$&\u200b');
}
