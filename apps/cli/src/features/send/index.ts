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
    'type a message, and whatever is piped in, or run /NAME; more sessions may follow as @host:session',
    1,
  )
    .option('--now', 'steer the running turn, where the agent allows that')
    .option('--text', 'type /NAME as words, even if the session has such a command')
    .option('--interrupt', 'end the current turn first')
    .option(...FORCE_OPTION)
    .action(
      async (
        session: string,
        words: string[],
        options: PromptOptions & Partial<Record<'now' | 'text' | 'interrupt' | 'force', boolean>>,
      ) => {
        const firstWord = words.findIndex((word) => !/^@[^\s:]+:\S+$/.test(word));
        const also = firstWord < 0 ? words : words.slice(0, firstWord);
        const rest = words.slice(also.length);
        const text = await promptIn(
          rest.length === 0 && !process.stdin.isTTY ? ['-'] : rest,
          options,
        );
        const { now, text: asText, interrupt, force } = options;
        const input = { session, text, also, now, asText, interrupt, force };
        await proposePrompt(proposeSend, input, options);
      },
    );
}
