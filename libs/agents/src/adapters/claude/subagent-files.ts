import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LineFile, parseLine, stringIn } from '../../shared/jsonl/line-file.js';
import { blocksOf, type ClaudeRecord } from './records.js';
import { filesOf, subagentsFolder } from './tool-calls.js';

/** A call's result is looked for this far from the end of the transcript. */
const SEARCHED_BYTES = 64 * 1024 * 1024;

/** Returns the transcript of the subagent that a call started. */
export function subagentFile(transcript: string, callId: string): string | undefined {
  const isOfCall = (meta: string): boolean =>
    existsSync(meta) && readFileSync(meta, 'utf8').includes(JSON.stringify(callId));
  const noted = filesOf(transcript).find(({ path }) =>
    isOfCall(path.replace(/jsonl$/, 'meta.json')),
  );
  if (noted) return noted.path;
  // Older versions name the subagent only in its parent's records, and keep its file beside that one.
  const agentId = agentOf(transcript, callId);
  if (!agentId || !/^[\w-]{1,128}$/.test(agentId)) return undefined;
  return [subagentsFolder(transcript), dirname(transcript)]
    .map((folder) => join(folder, `agent-${agentId}.jsonl`))
    .find((path) => existsSync(path));
}

function agentOf(transcript: string, callId: string): string | undefined {
  const needle = JSON.stringify(callId);
  return LineFile.read(transcript, (file) => {
    for (const line of file.backward()) {
      if (file.end - line.end > SEARCHED_BYTES) break;
      const record = line.bytes?.includes(needle) ? parseLine<ClaudeRecord>(line) : undefined;
      const blocks = blocksOf(record?.message?.content);
      if (blocks.some(({ id }) => id === callId)) break;
      const isResult = blocks.some(({ tool_use_id }) => tool_use_id === callId);
      // One that still runs, or was stopped, is named only in the records of its progress.
      const isProgress = record?.parentToolUseID === callId;
      const agentId = isResult
        ? record!.toolUseResult?.agentId
        : isProgress && record.data?.agentId;
      if (stringIn(agentId)) return stringIn(agentId);
    }
    return undefined;
  });
}
