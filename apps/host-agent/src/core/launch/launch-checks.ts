import { execFile } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import which from 'which';
import type { Launch } from '#agents';
import { Refusal } from '#phrases';
import { masked } from '#secrets';
import { snippet } from '#text';
import type { Command } from './commands.js';

const TRIAL_TIMEOUT_MS = 25_000;

/** Finds the program as the worker's own shell would, and refuses if anything is missing. */
export function checkedLaunch(words: readonly string[], cwd: string, command: Command): Launch {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('directory-missing', { path: cwd });
  const { env, program } = command;
  const [name = '', ...args] =
    program && words[0] === command.args[0] ? [...program, ...words.slice(1)] : words;
  const file = fileOf(name, cwd, env.PATH);
  if (!file) throw new Refusal('command-missing', { command: name });
  return { file, args, cwd, env };
}

/** Gives the words that start the agent with no arguments, or nothing if it is not installed. */
export function programOf({ args, env, program }: Command): readonly string[] | undefined {
  const file = program ? undefined : fileOf(args[0]!, homedir(), env.PATH);
  return file ? [file] : program;
}

/** `words` are a program and, if that is an interpreter, its script. */
export function isInstalled([name = '', ...rest]: string[], cwd: string, path?: string): boolean {
  return (
    !!fileOf(name, cwd, path) &&
    rest.filter((word) => isAbsolute(word)).every((word) => existsSync(word))
  );
}

/** Runs a launch that has no arguments of the agent's own, to prove that its program works there. */
export function assertRuns({ file, args, cwd, env }: Launch): Promise<void> {
  return new Promise((resolved, reject) => {
    const options = { cwd, env, timeout: TRIAL_TIMEOUT_MS, killSignal: 'SIGKILL' } as const;
    execFile(file, [...args, '--version'], options, (error, stdout, stderr) => {
      if (!error) return resolved();
      const output = snippet(masked(stderr.trim() || stdout.trim() || error.message), 300);
      reject(new Refusal('program-broken', { output }));
    })
      .stdin?.on('error', () => {})
      .end();
  });
}

function fileOf(name: string, cwd: string, path: string | undefined): string | null {
  return which.sync(name.includes('/') ? resolve(cwd, name) : name, { path, nothrow: true });
}
