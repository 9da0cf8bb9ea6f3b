import type { Typing } from '../../contract/index.js';
import { LineFile, parseLine, stringIn } from '../jsonl/line-file.js';

/** Finds a record of that type whose `content` matches. The pattern's group is the reason. */
export function rejectionsIn(type: string, pattern: RegExp): Typing['rejectionSince'] {
  return (path, mark) =>
    LineFile.read(path, (file) => {
      for (const line of file.forward(mark)) {
        const record = parseLine<{ type?: unknown; content?: unknown }>(line);
        const match = record?.type === type && pattern.exec(stringIn(record.content) ?? '');
        if (match) return match[1]!.trim();
      }
      return undefined;
    });
}
