import { text as textOf } from 'node:stream/consumers';
import type { Command } from 'commander';
import { fold, type NewSession, type PersonInfo, type Preset } from '#protocol';
import { assertWithinLimit, knownTimeZone } from '#text';
import { propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { actionCommand, FORCE } from './actions.js';

interface PromptOptions extends DecideOptions {
  check?: string;
  when?: string;
  timeZone?: string;
}

function promptCommand(program: Command, usage: string, description: string): Command {
  return actionCommand(program, usage, description)
    .option(
      '--wait',
      "print the worker's answer; exits with 2 if its turn fails, and 3 if the check does",
    )
    .option('--check <name>', "run this check of the workspace's when the turn ends")
    .option(
      '--when <time>',
      'schedule it: "every weekday at 9", "in 2 hours", or a cron expression',
    )
    .option('--time-zone <zone>', "for --when; by default yours, or else this machine's");
}

export function promptCommands(program: Command): void {
  promptCommand(
    program,
    'send <session> [text...]',
    'type a message, or stdin; more sessions may follow as @host:session',
  )
    .option('--interrupt', 'end the current turn first')
    .option(...FORCE)
    .action(
      async (
        session: string,
        words: string[],
        options: PromptOptions & { interrupt?: boolean; force?: boolean },
      ) => {
        const firstWord = words.findIndex((word) => !/^@[^\s:]+:\S+$/.test(word));
        const also = words.slice(0, Math.max(0, firstWord));
        const text = await promptIn(
          words.length === 0 && !process.stdin.isTTY ? ['-'] : words.slice(also.length),
        );
        const { interrupt, force } = options;
        await propose(
          route`sessions/${session}/send`,
          { text, also, interrupt, force, ...(await shared(options)) },
          options,
        );
      },
    );

  promptCommand(
    program,
    'run <host> [words...]',
    'start a new session in tmux; a prompt of - is read from stdin',
  )
    .usage(
      '[options] <host> <directory> [prompt...]\n       agentmesh run [options] [host] <preset> [prompt...]',
    )
    .option('--name <name>', 'a name for the session')
    .option('--agent <agent>', 'by default, claude')
    .option('--model <model>', "by default, the agent's own")
    .option('--worktree <branch>', 'work on this new branch, in a worktree of its own')
    .action(async (first: string, words: string[], options: PromptOptions & NewSession) => {
      const presets = (await connect().get<Preset[]>('presets')).map(({ name }) => name);
      const [host, place, ...rest] = presets.includes(fold(first))
        ? [undefined, first, ...words]
        : [first, ...words];
      if (!place) throw new Error(`${first} is not a preset. For a host, give a directory too.`);
      const { name, agent, model, worktree } = options;
      const body = {
        prompt: await promptIn(rest as string[]),
        name,
        agent,
        model,
        worktree,
        ...(await shared(options)),
      };
      await (presets.includes(fold(place))
        ? propose(route`presets/${place}/run`, { ...body, host }, options)
        : propose(route`hosts/${host!}/run`, { ...body, directory: place }, options));
    });
}

export async function promptIn(words: string[]): Promise<string> {
  const text = words.join(' ') === '-' ? await textOf(process.stdin) : words.join(' ');
  assertWithinLimit(text);
  return text;
}

async function shared({ check, when, timeZone }: PromptOptions): Promise<object> {
  if (when === undefined) return { check };
  return {
    check,
    when,
    timeZone: timeZone ?? knownTimeZone((await connect().get<PersonInfo>('me')).timeZone),
  };
}
