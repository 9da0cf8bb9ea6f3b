import type { Command } from 'commander';
import type { Preset } from '#features/presets';
import { proposeRun } from '#features/run';
import { fold, type InputOf, type PersonInfo } from '#protocol';
import { knownTimeZone } from '#wording';
import { propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { promptIn, takingPrompt, type StdinOption } from '../prompt.js';
import { actionCommand, FORCE } from './actions.js';

interface PromptOptions extends DecideOptions, StdinOption {
  check?: string;
  when?: string;
  timeZone?: string;
}

function promptCommand(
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
    'type a message, and whatever is piped in; more sessions may follow as @host:session',
    1,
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
        const also = firstWord < 0 ? words : words.slice(0, firstWord);
        const rest = words.slice(also.length);
        const text = await promptIn(
          rest.length === 0 && !process.stdin.isTTY ? ['-'] : rest,
          options,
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
    2,
  )
    .usage(
      '[options] <host> <directory> [prompt...]\n       agentmesh run [options] [host] <preset> [prompt...]',
    )
    .option('--name <name>', 'a name for the session')
    .option('--agent <agent>', 'by default, claude')
    .option('--model <model>', "by default, the agent's own")
    .option('--worktree <branch>', 'work on this new branch, in a worktree of its own')
    .action(
      async (
        first: string,
        words: string[],
        options: PromptOptions & InputOf<typeof proposeRun>,
      ) => {
        const presets = (await connect().get<Preset[]>('presets')).map(({ name }) => name);
        const [host, place, ...rest] = presets.includes(fold(first))
          ? [undefined, first, ...words]
          : [first, ...words];
        if (!place) throw new Error(`${first} is not a preset. For a host, give a directory too.`);
        const { name, agent, model, worktree } = options;
        const body = {
          prompt: await promptIn(rest as string[], options),
          name,
          agent,
          model,
          worktree,
          ...(await shared(options)),
        };
        await (presets.includes(fold(place))
          ? propose(route`presets/${place}/run`, { ...body, host }, options)
          : propose(route`hosts/${host!}/run`, { ...body, directory: place }, options));
      },
    );
}

async function shared({ check, when, timeZone }: PromptOptions): Promise<object> {
  if (when === undefined) return { check };
  return {
    check,
    when,
    timeZone: timeZone ?? knownTimeZone((await connect().get<PersonInfo>('me')).timeZone),
  };
}
