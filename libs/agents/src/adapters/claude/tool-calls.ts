import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LineFile, parseLine, stringIn } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { blocksOf, type Block, type ClaudeRecord } from './records.js';

export interface ToolCall {
  readonly id: string;
  readonly name: string;
  readonly input: Record<string, unknown>;
  /** The call is in this transcript: the session's own, or a subagent's. */
  readonly path: string;
}

/** A call that is waiting for a person is among the last records of its file. */
const RECORDS_SEARCHED = 60;
const FILES_SEARCHED = 10;

/** Claude Code records a call that a person or a hook turned down in these words. */
const REFUSAL = /doesn't want to proceed|was rejected|^Denied from agentmesh|declined to answer/i;

/** Returns a session's transcript and those of its subagents, most recently written first. */
export function filesOf(transcript: string): { path: string; modifiedAt: number }[] {
  const folder = subagentsFolder(transcript);
  const names = existsSync(folder)
    ? readdirSync(folder).filter((name) => name.endsWith('.jsonl'))
    : [];
  return [transcript, ...names.map((name) => join(folder, name))]
    .map((path) => ({ path, modifiedAt: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .filter(({ modifiedAt }) => modifiedAt > 0)
    .sort((a, b) => b.modifiedAt - a.modifiedAt);
}

export function subagentsFolder(transcript: string): string {
  return join(transcript.replace(/\.jsonl$/, ''), 'subagents');
}

/** Returns calls with no result yet, oldest first within each file. */
export function openCalls(transcript: string): ToolCall[] {
  return filesOf(transcript)
    .slice(0, FILES_SEARCHED)
    .flatMap(({ path }) => {
      const blocks = lastBlocks(path);
      const finished = new Set(blocks.map((block) => block.tool_use_id));
      return blocks
        .filter(({ type, id }) => type === 'tool_use' && stringIn(id) && !finished.has(id))
        .map(({ id, name, input }) => ({
          id: id as string,
          name: String(name),
          input: input ?? {},
          path,
        }));
    });
}

export function verdictOf({ id, path }: ToolCall): 'accepted' | 'refused' | undefined {
  const result = lastBlocks(path).find((block) => block.tool_use_id === id);
  if (!result) return undefined;
  return result.is_error && REFUSAL.test(textOf(result.content)) ? 'refused' : 'accepted';
}

function lastBlocks(path: string): Block[] {
  return LineFile.read(path, (file) => {
    const records: Block[][] = [];
    for (const line of file.backward()) {
      // Metadata lines repeat the calls, and some are very large.
      if (!line.bytes?.includes('"parentUuid"')) continue;
      if (
        records.push(blocksOf(parseLine<ClaudeRecord>(line)?.message?.content)) === RECORDS_SEARCHED
      )
        break;
    }
    return records.reverse().flat();
  });
}
