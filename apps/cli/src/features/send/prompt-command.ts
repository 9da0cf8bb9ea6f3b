import type { Command } from 'commander';
import { getMe } from '#features/people';
import type { RouteInput } from '#protocol';
import { knownTimeZone } from '#wording';
import { connect } from '../../core/hub.js';
import { actionCommand, TIMED_OUT, timeLimit, type ConfirmOptions } from '../../core/options.js';
import { takingPrompt, type StdinOption } from '../../core/prompt.js';
import { propose, type ProposingIntent } from '../proposals/confirmation.js';

export interface PromptOptions extends ConfirmOptions, StdinOption {
  timeout?: number;
  check?: string;
  when?: string;
  timeZone?: string;
}

/** Adds a subcommand whose text starts a turn. `leading` is as for `takingText`. */
export function promptCommand(
  program: Command,
  usage: string,
  description: string,
  leading: number,
): Command {
  return takingPrompt(actionCommand(program, usage, description), leading)
    .option(
      '--wait',
      "print the worker's answer; exits with 2 if its turn fails, and 3 if the check does",
    )
    .option(
      '--timeout <time>',
      `for --wait: give up after 30s, 10m …, and exit with ${TIMED_OUT}`,
      timeLimit,
    )
    .option('--check <name>', "run this check of the workspace's when the turn ends")
    .option(
      '--when <time>',
      'schedule it: "every weekday at 9", "in 2 hours", or a cron expression',
    )
    .option('--time-zone <zone>', "for --when; by default yours, or else this machine's")
    .hook('preAction', (command) => {
      const { timeout, wait } = command.opts<PromptOptions>();
      if (timeout !== undefined && !wait) command.error('--timeout needs --wait');
    });
}

/** Proposes it with what the options of `promptCommand` add, and waits as they say. */
export async function proposePrompt<Declared extends ProposingIntent>(
  intent: Declared,
  input: RouteInput<Declared>,
  options: PromptOptions,
): Promise<void> {
  const { check, when, wait } = options;
  if (when === undefined)
    return propose(
      intent,
      { ...input, check },
      options,
      wait ? (await import('./await-reply.js')).awaitReply : undefined,
    );
  const timeZone = options.timeZone ?? knownTimeZone((await connect().call(getMe)).timeZone);
  await propose(intent, { ...input, check, when, timeZone }, options);
}
