// Claude Code makes a session's file while it records the first prompt. A quick answer or error does
// not wait for that, and so may be written before the prompt that it answers.
import { openFile, type Bytes } from '../../shared/jsonl/bytes.js';
import { LineFile, parseLine, type Line } from '../../shared/jsonl/line-file.js';
import type { ClaudeRecord } from './records.js';

/** Only short lines of metadata come before an early answer. */
const ANSWER_BYTES = 4096;
/** The prompt starts within this many bytes, and ends with its attachments within this many lines. */
const PROMPT = { bytes: 60_000, lines: 100 };
const PARENT = /"parentUuid":(?:null|"([\w-]+)")/;

/** Opens a transcript with its first prompt moved before the answer, where it was written after. */
export function openInOrder(path: string): Bytes {
  const bytes = openFile(path);
  try {
    const start = reorderedStart(path, bytes);
    if (!start) return bytes;
    return {
      ...bytes,
      read(buffer, from) {
        const count = bytes.read(buffer, from);
        start.subarray(from).copy(buffer);
        return count;
      },
    };
  } catch (error) {
    bytes.close();
    throw error;
  }
}

function reorderedStart(path: string, bytes: Bytes): Buffer | undefined {
  const head = Buffer.allocUnsafe(ANSWER_BYTES);
  const found = PARENT.exec(head.toString('latin1', 0, bytes.read(head, 0)));
  const parent = found?.[1];
  if (!parent) return undefined;
  const answer = head.lastIndexOf('\n', found.index) + 1;
  const reorder = (file: LineFile): Buffer | undefined => {
    const prompt = promptAfter(file, answer, parent);
    if (!prompt) return undefined;
    const all = file.range(0, prompt.end);
    const [metadata, early] = [all.subarray(0, answer), all.subarray(answer, prompt.offset)];
    return Buffer.concat([metadata, all.subarray(prompt.offset), early]);
  };
  return LineFile.read(path, reorder, () => ({ ...bytes, close: () => {} }));
}

/** Finds the lines from the root of the conversation to the record that the answer names as its parent. */
function promptAfter(file: LineFile, answer: number, parent: string): Line | undefined {
  let offset: number | undefined;
  let count = 0;
  for (const line of file.forward(answer)) {
    if (line.bytes?.includes('"parentUuid":null')) offset ??= line.offset;
    if (offset === undefined ? line.end > PROMPT.bytes : ++count > PROMPT.lines) break;
    const mayBeParent = offset !== undefined && line.bytes?.includes(parent);
    if (mayBeParent && parseLine<ClaudeRecord>(line)?.uuid === parent)
      return { offset: offset!, end: line.end };
  }
  return undefined;
}
