import { z } from 'zod';
import { LIMITS } from './limits.js';
import { Problem } from './problem.js';
import { Todo } from './todo.js';

export const Message = z.object({
  id: z.string().max(100),
  role: z.enum(['user', 'assistant', 'tool', 'system']),
  text: z.string(),
  at: z.number().optional().describe('Epoch milliseconds.'),
  call: z
    .object({
      id: z.string(),
      name: z.string(),
      kind: z
        .enum(['edit', 'subagent', 'todos', 'plan'])
        .optional()
        .describe("An edit's text has a diff after its first line. A plan's is Markdown."),
      todos: z.array(Todo).max(LIMITS.todos).optional().describe('The whole list, as it sets it.'),
    })
    .optional()
    .describe('Set on a tool call, whose input is the text.'),
  resultOf: z.string().optional().describe('Set on a tool result: the id of its call.'),
  joins: z.boolean().optional().describe('Set on a prompt that went into a running turn.'),
  compaction: z.boolean().optional().describe('The agent has only a summary of what came before.'),
  failed: z.boolean().optional(),
  interrupted: z.boolean().optional().describe('Set on the note that a person stopped the turn.'),
  length: z
    .number()
    .optional()
    .describe('Set when `text` was cut: the whole length. Fetch the message by id for the rest.'),
});
export type Message = z.infer<typeof Message>;

export const MessagePage = z.object({
  messages: z.array(Message).max(LIMITS.pageMessages).describe('Oldest first.'),
  earlier: z.boolean().describe('Whether there are messages before the first.'),
  cursor: z.string().max(100).describe('Pass as `after` to get only what comes next.'),
  continues: z
    .boolean()
    .describe('True if these follow the `after` cursor; false if they replace what was shown.'),
});
export type MessagePage = z.infer<typeof MessagePage>;

export const PageQuery = z.object({
  last: z.int().min(1).max(LIMITS.pageMessages),
  before: z.string().optional(),
  after: z.string().optional(),
  /** The id of a message, to get it and the ones written after it. */
  from: z.string().optional(),
  /** The id of a call that started a subagent, to read that one's transcript. */
  subagent: z.string().optional(),
});
export type PageQuery = z.infer<typeof PageQuery>;

export const MessageSlice = z.object({
  text: z.string(),
  from: z.number(),
  length: z.number().describe('The length of the whole message.'),
});
export type MessageSlice = z.infer<typeof MessageSlice>;

export const TurnEnding = z.object({
  state: z.enum(['working', 'finished', 'failed', 'died', 'no-answer']),
  message: Message.optional().describe('The answer, or the error.'),
  problem: Problem.optional().describe('What kind of failure it is, if this is the latest turn.'),
});
export type TurnEnding = z.infer<typeof TurnEnding>;

/** What the agent adds after a reply, such as a note of a compaction, is not the turn's ending. */
export function lastOfTurn(turn: Message[]): Message | undefined {
  return (
    turn.findLast(({ role, failed, interrupted }) => role !== 'system' || failed || interrupted) ??
    turn.at(-1)
  );
}
