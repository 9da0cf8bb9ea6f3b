// The hub applies a host's rules to show a proposal, and the host applies them again before it types.
import type { PromptRules } from '#protocol';
import { typeable } from '#text';
import { exactMentions, searchedMentions } from './mentions.js';

/** An agent that is sent its prompts, as over ACP, still takes commands from the start of one. */
export const PLAIN_PROMPT_RULES: PromptRules = { commandPrefixes: '/$!' };

/** This goes before a text that the agent would take for a command. */
export const AS_TEXT = '[chat]';

/** Returns the text in a form that the agent takes as one plain message. Doing it twice changes nothing. */
export function asTyped({ commandPrefixes, commandWords }: PromptRules, text: string): string {
  const plain = typeable(text);
  const isCommand =
    commandPrefixes.split('').includes(plain.charAt(0)) ||
    commandWords?.includes(plain.toLowerCase());
  return isCommand ? `${AS_TEXT} ${plain}` : plain;
}

/** Returns the paths, as written, of the files that the agent attaches because the text names them. */
export function attachmentsIn({ mentions }: PromptRules, text: string): string[] {
  if (!mentions) return [];
  return [...new Set(mentions === 'exact' ? exactMentions(text) : searchedMentions(text))];
}
