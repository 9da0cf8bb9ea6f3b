import { LineFile, parseLine } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { startsTurn, type ClaudeRecord } from './records.js';
import { element } from './user-text.js';

export interface CommandRecord {
  readonly startsTurn?: boolean;
  readonly output?: string;
  readonly error?: string;
}

/** Gives a function that finds the result of that command among what is recorded from now on. */
export function commandSince(
  transcriptPath: () => string | undefined,
  name: string,
): () => CommandRecord | undefined {
  const before = transcriptPath();
  const mark = before ? LineFile.read(before, (file) => file.end) : 0;
  const find = (file: LineFile): CommandRecord | undefined => {
    let isNamed = false;
    for (const line of file.forward(mark)) {
      const record = line.bytes?.includes('command') ? parseLine<ClaudeRecord>(line) : undefined;
      if (record?.type !== 'user' && record?.type !== 'system') continue;
      const text = textOf(record.message?.content ?? record.content);
      if (text.startsWith(`Unknown command: /${name}`)) return { error: text };
      if (element(text, 'command-name').replace(/^\//, '') === name) {
        if (startsTurn(record)) return { startsTurn: true };
        isNamed = true;
      } else if (isNamed && /^<local-command-std(out|err)>/.test(text))
        return {
          output: element(text, 'local-command-stdout'),
          error: element(text, 'local-command-stderr'),
        };
    }
    return undefined;
  };
  return () => {
    const path = transcriptPath();
    return path ? LineFile.read(path, find) : undefined;
  };
}
