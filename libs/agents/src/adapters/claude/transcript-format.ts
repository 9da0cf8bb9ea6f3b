import { join } from 'node:path';
import type { Layout } from '../../shared/jsonl/jsonl-store.js';
import type { Entry, JsonlFormat } from '../../shared/jsonl/jsonl-transcript.js';
import { parseLine, stringIn, type LineFile } from '../../shared/jsonl/line-file.js';
import { denialAt } from './denials.js';
import { factsIn } from './facts.js';
import { openInOrder } from './late-prompt.js';
import { messagesIn, promptsIn, startsTurn, type ClaudeRecord } from './records.js';
import { titlesAnother } from './titles.js';

/** Subagents' files are left out: they are named `agent-…` or lie a folder deeper. */
export function claudeLayout(root: string): Layout {
  return { folder: join(root, 'projects'), depth: 1, name: /^(?!agent-)([\w.-]{1,128})\.jsonl$/ };
}

export const claudeFormat: JsonlFormat<ClaudeRecord> = {
  todosMark: 'TodoWrite',
  titleMarks: ['Title"', '"summary"', 'Implement the following plan'],
  open: openInOrder,
  conversation,
  messages: messagesIn,
  prompts: promptsIn,
  facts: factsIn,
};

/** In a subagent's own file, every record is marked as a side chain. */
export const subagentFormat: JsonlFormat<ClaudeRecord> = {
  ...claudeFormat,
  messages: (record) => messagesIn({ ...record, isSidechain: false }),
};

/**
 * Yields the lines newest first, less the branches that a rewind abandoned. Following `parentUuid`
 * from the last record would lose too much: parallel tool calls fork the chain, some versions write
 * a child before its parent, and one damaged line would end the walk.
 */
function* conversation(file: LineFile, from: number): Generator<Entry<ClaudeRecord>> {
  const seen = new Set<string>();
  for (let end = from; end > 0;) {
    const [line] = file.backward(end);
    if (!line) return;
    end = line.offset;
    const parsed = parseLine<ClaudeRecord>(line);
    const record = parsed && titlesAnother(file, line, parsed) ? undefined : parsed;
    if (record) record.denial = denialAt(file, line, record);
    const uuid = stringIn(record?.uuid);
    yield uuid && seen.has(uuid) ? { line, isSuperseded: true } : { line, record };
    if (uuid) seen.add(uuid);
    if (record && startsTurn(record)) end = replacedTurn(file, record, end) ?? end;
  }
}

/** Finds the start of the turn that this one replaced: an earlier prompt with the same parent. */
function replacedTurn(file: LineFile, prompt: ClaudeRecord, before: number): number | undefined {
  const parent = prompt.parentUuid;
  if (parent === undefined) return undefined;
  // Searching bytes keeps this cheap across a long abandoned branch.
  const needle = parent === null ? '"parentUuid"' : JSON.stringify(parent);
  let isChained = parent !== null;
  for (const line of file.backward(before)) {
    const record = line.bytes?.includes(needle) ? parseLine<ClaudeRecord>(line) : undefined;
    if (!record) continue;
    if (record.uuid === parent) return undefined;
    if (record.parentUuid !== parent) isChained = true;
    // Records that all lack a parent are not alternatives to each other.
    else if (!isChained) return undefined;
    else if (startsTurn(record) && record.uuid !== prompt.uuid) return line.offset;
  }
  return undefined;
}
