import { Voice } from '#phrases';
import { inert, oneLine } from '#text';
import type { JsonOption } from './options.js';

export const voice = new Voice('en');

let jsonPrinted: 'lines' | 'document' | undefined;

export function print(text: string): void {
  if (text) process.stdout.write(`${inert(text)}\n`);
}

/** What is said to the person, and is not the command's result, goes to standard error. */
export function remark(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

/** Prints the data itself under `--json`, and otherwise its words. */
export async function show(
  { json }: JsonOption,
  data: unknown,
  inWords: () => string | Promise<string>,
): Promise<void> {
  if (!json) return print(await inWords());
  printJson(data);
}

export function printJson(data: unknown): void {
  jsonPrinted = 'document';
  process.stdout.write(`${jsonText(data, 2)}\n`);
}

/** A command that goes on printing gives one value on each line. */
export function printJsonLine(data: unknown): void {
  jsonPrinted = 'lines';
  process.stdout.write(`${jsonText(data)}\n`);
}

/** A failure is the last line of a stream. It never follows a document, which it would make invalid. */
export function printJsonFailure(failure: object): void {
  if (jsonPrinted === 'lines') printJsonLine(failure);
  else if (!jsonPrinted) printJson(failure);
}

function jsonText(data: unknown, indent?: number): string {
  // JSON leaves these as they are, and a terminal would act on them.
  return JSON.stringify(data, null, indent).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The columns are aligned. In a terminal, the last is cut to fit. */
export async function table(heading: string[], body: (string | number)[][]): Promise<string> {
  const rows = [heading, ...body].map((row) => row.map((cell) => oneLine(String(cell))));
  // Compiling the library's Unicode patterns takes time that a table of plain letters need not spend.
  const widthOf = rows.flat().some((cell) => /[^ -~…]/.test(cell))
    ? (await import('fast-string-width')).default
    : (text: string): number => text.length;
  const widths = heading.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[at]!)), 0),
  );
  const used = widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0);
  const room = Math.max(20, (process.stdout.columns || Infinity) - used);

  const fitted = (text: string): string => {
    if (widthOf(text) <= room) return text;
    let width = 0;
    return `${Array.from(text)
      .filter((letter) => (width += widthOf(letter)) < room)
      .join('')}…`;
  };
  const line = (row: string[]): string =>
    row
      .map((cell, at) =>
        at === row.length - 1 ? fitted(cell) : cell + ' '.repeat(widths[at]! - widthOf(cell)),
      )
      .join('  ')
      .trimEnd();
  return rows.map(line).join('\n');
}
