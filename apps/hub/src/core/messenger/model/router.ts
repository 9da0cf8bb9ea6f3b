import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';
import { describeSessions, instructionsFor, promptFor, type Situation } from './prompt.js';
import { callModel, type ModelSettings } from './provider.js';
import { withoutThinking } from './thinking.js';

/** The model made this of a message. None of it is trusted, and none of it can be a decision. */
export interface Routing {
  /** The grammar parses these, as it would a person's. */
  readonly lines: string[];
  /** The person should choose among these sessions. */
  readonly candidates: string[];
  readonly remark: string;
}

const MOST_SEARCHES = 2;
const SEARCH_TOKENS = 300;

/** It takes one call, unless the model has to search for a session that was not among the likeliest. */
export async function route(settings: ModelSettings, situation: Situation): Promise<Routing> {
  const tools = {
    command: tool({
      description: 'Run one command line.',
      inputSchema: z.object({ line: z.string() }),
    }),
    choose: tool({
      description: 'Ask which session is meant.',
      inputSchema: z.object({ handles: z.array(z.string()) }),
    }),
    lookup: tool({
      description: 'Find sessions by other words.',
      inputSchema: z.object({ words: z.string() }),
      execute: ({ words }) =>
        describeSessions(
          { ...situation, current: undefined, lastMentioned: undefined },
          words,
          SEARCH_TOKENS,
        ),
    }),
  };
  const { text, staticToolCalls: calls } = await callModel(settings, (call) =>
    generateText({
      ...call,
      system: instructionsFor(situation),
      prompt: promptFor(situation),
      tools,
      stopWhen: stepCountIs(MOST_SEARCHES + 1),
      maxOutputTokens: 4000,
    }),
  );
  return {
    lines: calls.flatMap((call) => (call.toolName === 'command' ? call.input.line : [])),
    candidates: calls.flatMap((call) => (call.toolName === 'choose' ? call.input.handles : [])),
    remark: withoutThinking(text, situation.request),
  };
}
