import type { Command } from 'commander';
import { Refusal } from '#phrases';
import { voice } from './output.js';

/**
 * Makes a command whose last argument is free words explain the options that it does not act on.
 * `leading` is the most arguments that come before those words.
 */
export function takingText(command: Command, leading: number): Command {
  const usual = command.configureOutput();
  return command
    .configureOutput({
      outputError(text, write) {
        const hint = text.includes('unknown option') ? `. ${voice.say('option-or-text')}` : '';
        usual.outputError?.(text.trimEnd() + hint, write);
      },
    })
    .on('beforeHelp', () => {
      // Help ends with success, so the `-h` of `df -h` would pass for a message that was sent.
      if (command.args.findIndex((word) => /^(-h|--help)$/.test(word)) > leading + 1)
        throw new Refusal('option-among-words');
    });
}

/** One quoted text may have options after it. Among or after several words, one may be meant as a word. */
export function textOf(words: string[]): string {
  if (words.length > 1 && !joined(process.argv).endsWith(joined(words)))
    throw new Refusal('option-among-words');
  return words.join(' ');
}

/** Options may follow these words, since a search changes nothing and takes no notice of dashes. */
export function queryOf(words: string[]): string {
  if (!joined(process.argv).includes(joined(words))) throw new Refusal('option-among-words');
  return words.join(' ');
}

/** Tells whether the error refuses this very option, as in `ask api what does --json print`. */
export function mayBeText(option: string, error: unknown): boolean {
  const words = process.argv.slice(2);
  const at = words.indexOf(option);
  const isAmongWords = at > 1 && /^[^-]/.test(words[at + 1] ?? '');
  return isAmongWords && Refusal.reasonFor(error).key === 'option-among-words';
}

/** No argument can hold a NUL. */
function joined(words: string[]): string {
  return `\0${words.join('\0')}\0`;
}
