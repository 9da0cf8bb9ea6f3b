import { basename } from 'node:path';
import type { FlagTable, Launching } from '../../contract/index.js';

/** A flag holds its name and values as they were written. */
export interface Flag {
  readonly name: string;
  readonly words: string[];
}

export interface CommandLine {
  command: string[];
  flags: Flag[];
  /** These flags are unknown, and their next word may be either a value or a prompt. */
  unclear: string[];
}

export function takesValues(table: FlagTable, count: keyof FlagTable, name: string): boolean {
  return table[count].split(/\s+/).includes(name);
}

export function parseCommandLine(line: readonly string[], table: FlagTable): CommandLine {
  const takes = (count: keyof FlagTable, name: string): boolean => takesValues(table, count, name);
  const isScript = /^(node|bun)$/.test(basename(line[0] ?? ''));
  const script = isScript ? line.findIndex((word, at) => at > 0 && !word.startsWith('-')) : 0;
  const command = line.slice(0, Math.max(script, 0) + 1);
  const words = line.slice(command.length);
  const flags: Flag[] = [];
  const unclear: string[] = [];
  for (let word = words.shift(); word !== undefined && word !== '--'; word = words.shift()) {
    if (!word.startsWith('-')) continue;
    const name = word.split('=')[0]!;
    const nextFlag = words.findIndex((next) => /^-\S*$/.test(next));
    const bare = nextFlag < 0 ? words.length : nextFlag;
    if (word.includes('=') || takes('none', name) || bare === 0)
      flags.push({ name, words: [word] });
    else if (takes('one', name)) flags.push({ name, words: [word, words.shift()!] });
    else if (takes('many', name)) flags.push({ name, words: [word, ...words.splice(0, bare)] });
    else unclear.push(name);
  }
  return { command, flags, unclear };
}

export function valueOf(flags: Flag[], name: string): string | undefined {
  const words = flags.findLast((flag) => flag.name === name)?.words;
  return words?.[1] ?? /=(.*)$/s.exec(words?.[0] ?? '')?.[1];
}

export function wordsOf(flags: Flag[], isWanted: (name: string) => boolean): string[] {
  return flags.filter(({ name }) => isWanted(name)).flatMap(({ words }) => words);
}

/** Claude Code and Qoder CLI take a new session's id, name and model in the same flags. */
export const startFlags: Launching['start'] = ({ localId, name, model }) => [
  `--session-id=${localId}`,
  ...(name ? [`--name=${name}`] : []),
  ...(model ? [`--model=${model}`] : []),
];
