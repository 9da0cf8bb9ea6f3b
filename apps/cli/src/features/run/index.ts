import type { Command } from 'commander';
import { listPresets } from '#features/presets';
import { proposePresetRun, proposeRun } from '#features/run';
import { fold, type InputOf } from '#protocol';
import type { ToolLoader } from '../../core/feature.js';
import { connect } from '../../core/hub.js';
import { promptIn } from '../../core/prompt.js';
import { promptCommand, proposePrompt, type PromptOptions } from '../send/prompt-command.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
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
    .action(run);
}

async function run(
  first: string,
  words: string[],
  options: PromptOptions & InputOf<typeof proposeRun>,
): Promise<void> {
  const presets = (await connect().call(listPresets)).map(({ name }) => name);
  const [host, place, ...rest] = presets.includes(fold(first))
    ? [undefined, first, ...words]
    : [first, ...words];
  if (!place) throw new Error(`${first} is not a preset. For a host, give a directory too.`);
  const { name, agent, model, worktree } = options;
  const input = { prompt: await promptIn(rest as string[], options), name, agent, model, worktree };
  await (presets.includes(fold(place))
    ? proposePrompt(proposePresetRun, { ...input, preset: place, host }, options)
    : proposePrompt(proposeRun, { ...input, host: host!, directory: place }, options));
}
