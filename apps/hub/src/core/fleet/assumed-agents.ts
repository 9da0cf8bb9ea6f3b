import { PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentProfile, PromptRules } from '#protocol';

const SEARCHING: PromptRules = {
  commandPrefixes: '!/?',
  commandWords: ['exit', 'quit'],
  mentions: 'searched',
};

/**
 * These are the agents of version 0.1.0, whose hosts did not send their rules. The hub assumes them
 * for a host that has not connected since, or ever. A new agent is never added here.
 */
export const ASSUMED_AGENTS: AgentProfile[] = (
  [
    {
      name: 'claude',
      promptRules: {
        commandPrefixes: '!/&',
        commandWords: ['exit', 'quit', ':q', ':q!', ':wq', ':wq!'],
        mentions: 'exact',
      },
    },
    { name: 'qodercli', promptRules: SEARCHING },
    { name: 'codex', promptRules: { commandPrefixes: '!/?' } },
    { name: 'gemini', promptRules: SEARCHING },
    { name: 'opencode', promptRules: PLAIN_PROMPT_RULES, idPrefix: 'ses_' },
    { name: 'pi', promptRules: { commandPrefixes: '/!' } },
  ] satisfies Omit<AgentProfile, 'capabilities'>[]
).map((agent) => ({ ...agent, capabilities: ['run'] }));

/** Completes a stored profile from version 0.1.0, in which every other agent was driven through ACP. */
export function withAssumedRules(
  stored: AgentProfile | Omit<AgentProfile, 'promptRules'>,
): AgentProfile {
  if ('promptRules' in stored) return stored;
  const assumed = ASSUMED_AGENTS.find(({ name }) => name === stored.name);
  return { promptRules: PLAIN_PROMPT_RULES, ...assumed, ...stored };
}
