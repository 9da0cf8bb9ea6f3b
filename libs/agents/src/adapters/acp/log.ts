import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Todo, Usage } from '#protocol';
import type { JsonlFormat, ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { everyLine } from '../../shared/jsonl/line-file.js';
import { apiProblem } from '../../shared/messages/api-errors.js';

/** ACP gives no way to read a session from outside, so agentmesh keeps what it saw. */
export interface LogRecord {
  /** The first line has these. */
  format?: 1;
  cwd?: string;
  name?: string;
  /** This is the agent's own id for the session. */
  sessionId?: string;
  /** The agent gave the session this title. */
  title?: string;
  todos?: Todo[];
  said?: ParsedMessage;
  spent?: { at: number; usage: Usage };
  context?: { used: number; size: number };
}

export const logFormat: JsonlFormat<LogRecord> = {
  conversation: everyLine,
  todosMark: '"todos":',
  messages: ({ said }) => (said ? [said] : []),
  facts: ({ cwd, name, title, todos, said }) => ({
    cwd,
    title,
    todos,
    ownTitle: name,
    problem: said?.role === 'system' && said.failed ? apiProblem(said.text, said.at) : undefined,
  }),
};

export function appendTo(path: string, record: LogRecord): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  appendFileSync(path, `${JSON.stringify(record)}\n`, { mode: 0o600 });
}
