import { InvalidArgumentError, type Command } from 'commander';

export interface JsonOption {
  json?: boolean;
}

/** A subcommand that prints data, and so has `--json`. */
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

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** For an option that may be repeated, or given a list with commas. */
export function listOf(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/\s*[,，]\s*/).filter(Boolean)];
}
