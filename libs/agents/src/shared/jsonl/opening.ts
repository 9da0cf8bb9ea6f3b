import { snippet } from '#text';
import { entryAt, type JsonlFormat } from './jsonl-transcript.js';
import { stringIn, type LineFile } from './line-file.js';

/** The oldest records of a transcript say this. */
export interface Opening {
  /** The records are read for it, since the name of their folder cannot be turned back into a path. */
  cwd?: string;
  title?: string;
  firstPrompt?: string;
}

/** The first prompt is looked for this far into a file. */
export const OPENING_BYTES = 1024 * 1024;
/** A session with no directory cannot be listed, so that is worth a longer search. */
const DIRECTORY_BYTES = 8 * OPENING_BYTES;

export function openingOf<Shape extends object>(
  format: JsonlFormat<Shape>,
  file: LineFile,
): Opening {
  const opening: Opening = {};
  for (const line of file.forward()) {
    const { record } = entryAt(format, file, line);
    if (record) {
      const { cwd, title, ownTitle } = format.facts(record);
      opening.cwd ??= stringIn(cwd);
      opening.title = short(ownTitle) ?? opening.title ?? short(title);
      opening.firstPrompt ??= short(
        format.messages(record).find(({ role }) => role === 'user')?.text,
      );
    }
    const isEnough = opening.cwd && (opening.firstPrompt || line.end > OPENING_BYTES);
    if (isEnough || line.end > DIRECTORY_BYTES) break;
  }
  return opening;
}

export function short(value: unknown): string | undefined {
  const text = stringIn(value);
  return (text && snippet(text)) || undefined;
}
