import type { Command } from 'commander';
import { proposeSend } from '#features/send';
import type { ToolLoader } from '../../core/feature.js';
import { promptIn } from '../../core/prompt.js';
import { FORCE_OPTION } from '../control/index.js';
import { promptCommand, proposePrompt, type PromptOptions } from './prompt-command.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  promptCommand(
    program,
    'send <session> [text...]',
    'type a message, and whatever is piped in; more sessions may follow as @host:session',
    1,
  )
    .option('--interrupt', 'end the current turn first')
    .option(...FORCE_OPTION)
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
        await proposePrompt(proposeSend, { session, text, also, interrupt, force }, options);
      },
    );
}
