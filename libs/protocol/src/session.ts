import { z } from 'zod';
import { LIMITS } from './limits.js';
import { Problem } from './problem.js';
import { LocalRequest } from './request.js';
import { Todo } from './todo.js';
import { STATUSES } from './vocabulary.js';

const snippet = z.string().max(1000);

/** Something said by code rather than in words, so that each reader gets it in their language. */
export const Phrase = z.object({
  key: z.string().max(100),
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});
export type Phrase = z.infer<typeof Phrase>;

/** A session as its host reports it. */
export const LocalSession = z.object({
  localId: z
    .string()
    .regex(/^[\w.-]{1,128}$/)
    .describe("The agent's own id for the session."),
  agent: z.string().max(40),
  name: snippet,
  title: snippet.optional().describe("The agent's own title for it, or else its first prompt."),
  cwd: z.string().max(4096),
  projectPath: z
    .string()
    .max(4096)
    .optional()
    .describe('If `cwd` is in a linked worktree, the same place in the repository itself.'),
  workingDirectory: z
    .string()
    .max(4096)
    .optional()
    .describe('Where the worker looks for `@path` now, if it has left `cwd`.'),
  status: z.enum(STATUSES),
  control: z.enum(['tmux', 'native', 'takeover', 'none']),
  uncontrolled: Phrase.optional().describe('Why `control` is `none`, and what would change that.'),
  updatedAt: z.number().describe('Last activity, in epoch milliseconds.'),
  worker: z
    .string()
    .max(100)
    .optional()
    .describe('Names the running process by pid and start time. Absent once the session ended.'),
  sharesWorker: z.boolean().optional().describe('That process runs other sessions too.'),
  headless: z.boolean().optional().describe('Started by a script, with nobody at a terminal.'),
  steerable: z.boolean().optional().describe('A message can reach it during a turn.'),
  obstacle: Phrase.optional().describe('Why text cannot be typed right now.'),
  task: snippet.optional().describe('The start of the latest prompt.'),
  turn: snippet.optional().describe('The id of the prompt that began the latest turn.'),
  failed: z.boolean().optional().describe('The latest turn ended in an error.'),
  problem: Problem.optional(),
  todos: z.array(Todo).max(LIMITS.todos).optional().describe('Only while the session is live.'),
  background: z
    .boolean()
    .optional()
    .describe(
      'It is idle, but a command of its own still runs, whose end may bring another reply.',
    ),
  awaitsCommand: z
    .boolean()
    .optional()
    .describe('The latest turn began such a command, and so is not finished.'),
  cutOff: z.boolean().optional().describe('The session ended in the middle of a turn.'),
  request: LocalRequest.optional(),
  tool: snippet.optional().describe('The tool call in progress.'),
  reply: snippet.optional().describe('The start of the latest reply to `task`.'),
  replyId: snippet.optional().describe('The id of that reply, to fetch it whole.'),
  branch: snippet.optional(),
  model: snippet.optional(),
  revision: z.string().max(100).optional().describe('Changes whenever the transcript does.'),
});
export type LocalSession = z.infer<typeof LocalSession>;

export const Session = LocalSession.omit({ request: true }).extend({
  id: z.string().describe('`host:session`.'),
  handle: z.string().describe('A short form of the id, for people to type.'),
  needsId: z
    .enum(['to-type', 'always'])
    .optional()
    .describe(
      'Its name would not lead to it alone on its host. With `always`, nor does its agent tell it apart.',
    ),
  host: z.string(),
  owner: z.string(),
  project: z.string().describe('The last part of `projectPath`, or else of `cwd`.'),
  problem: Problem.extend({
    code: z
      .string()
      .optional()
      .describe('The proposal whose step failed. Such a problem stays until it is dealt with.'),
  }).optional(),
  pinned: z.boolean().optional().describe('In a list: you pinned it.'),
  hidden: z.boolean().optional().describe('In a list of all: you hid it.'),
  lastSeenAt: z.number().optional().describe('When the host was last heard from, if offline.'),
});
export type Session = z.infer<typeof Session>;
