import { InvalidArgumentError, type Command } from 'commander';
import { fold, type Field } from '#protocol';
import { durationMs } from '#text';

export interface JsonOption {
  json?: boolean;
}

export interface ConfirmOptions extends JsonOption {
  yes?: boolean;
  /** `--wait` sets it, and `--no-wait` clears it. */
  wait?: boolean;
}

const MAX_TIME_LIMIT_MS = 24 * 86_400_000;

export const HOST_OPTION = ['--host <name>', 'only on this host'] as const;

/** Adds a subcommand that prints data, and so has `--json`. */
export function dataCommand(
  parent: Command,
  usage: string,
  description: string,
  isDefault = false,
): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .option('--json', 'print JSON');
}

/** Adds a subcommand that makes a proposal, and asks before it confirms it. */
export function actionCommand(parent: Command, usage: string, description: string): Command {
  return (
    dataCommand(parent, usage, description)
      .option('-y, --yes', 'confirm without asking')
      .option('--no-wait', 'return once it is confirmed, without the result')
      // Commander would otherwise default it to true, which is what --wait means.
      .setOptionValue('wait', undefined)
  );
}

/** The help lists a feature's commands together. This moves one beside another that it goes with. */
export function listAfter(name: string, command: Command): Command {
  const siblings = command.parent!.commands as Command[];
  siblings.splice(siblings.indexOf(command), 1);
  siblings.splice(siblings.findIndex((each) => each.name() === name) + 1, 0, command);
  return command;
}

/** Parses an option within the limits that its field declares. */
export function numberFor(declared: Field<number>): (text: string) => number {
  if (declared.type !== 'int') throw new TypeError('The field is not a whole number.');
  return wholeNumber(declared.min, declared.max);
}

export function choicesOf(declared: Field<string>): readonly string[] {
  if (declared.type !== 'choice') throw new TypeError('The field has no choices.');
  return declared.values;
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** This is the exit status of `timeout(1)` too. */
export const TIMED_OUT = 124;
export const CHECK_FAILED = 3;

/** Gives milliseconds. Only a time limit can be as short as seconds, so only it takes that unit. */
export function timeLimit(text: string): number {
  const [, seconds] = /^(\d{1,6}(?:\.\d+)?) ?(?:s|secs?|seconds?|秒)$/.exec(fold(text)) ?? [];
  const ms = seconds ? Math.round(Number(seconds) * 1000) : durationMs(fold(text));
  // A timer cannot be set much further ahead.
  if (ms !== undefined && ms <= MAX_TIME_LIMIT_MS) return ms;
  throw new InvalidArgumentError('Write it as 30s, 10m or 2h, up to 24d.');
}

/** Parses an option that may be repeated, or given a list with commas. */
export function commaList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/\s*[,，]\s*/).filter(Boolean)];
}
