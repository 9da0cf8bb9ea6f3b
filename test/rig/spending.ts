import type { TranscriptWriter } from './transcript-writer.js';

/** Writes a response with these counts, in Claude Code's words. */
export function spend(
  writer: TranscriptWriter,
  model: string,
  usage: object,
  fields: object = {},
): TranscriptWriter {
  const content = [{ type: 'text', text: 'Done.' }];
  const message = { id: crypto.randomUUID(), model, content, usage };
  return writer.record({ type: 'assistant', message, ...fields });
}

export function jsonLines(...records: object[]): string {
  return records.map((each) => `${JSON.stringify(each)}\n`).join('');
}
