import type { Command } from 'commander';
import { assertWithinLimit } from '#phrases';
import { takingText, textOf } from './free-text.js';
import type { ConfirmOptions } from './options.js';

export interface StdinOption {
  stdin?: boolean;
}

/** Sets up a command whose text goes to a worker. `leading` is as for `takingText`. */
export function takingPrompt(command: Command, leading: number): Command {
  return takingText(command, leading).option(
    '--stdin',
    "add standard input to the text, even if it is the calling script's",
  );
}

/** Gives the words, and after them whatever was piped to the command. `-` stands for standard input alone. */
export async function promptIn(
  words: string[],
  options: StdinOption & ConfirmOptions,
): Promise<string> {
  const given = textOf(words);
  const { pipedExtra, pipedText } = await import('./stdin/piped-text.js');
  const parts =
    given === '-'
      ? [await pipedText()]
      : [given, await (options.stdin ? pipedText() : pipedExtra(options))];
  const text = parts.filter((part) => part.trim()).join('\n\n');
  assertWithinLimit(text);
  return text;
}
