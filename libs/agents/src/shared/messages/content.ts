import { stringIn } from '../jsonl/line-file.js';

interface Part {
  type?: unknown;
  text?: unknown;
  thought?: unknown;
}

/** Returns the words of a message's content, which every agent gives as a string or as a list of parts. */
export function textOf(content: unknown, separator = '\n'): string {
  if (!Array.isArray(content)) return stringIn(content) ?? '';
  return (content as (Part | null)[])
    .filter((part) => !part?.thought)
    .flatMap((part) => (part?.type === 'image' ? '[image]' : (stringIn(part?.text) ?? [])))
    .join(separator);
}

/** Returns a number of tokens, or 0 for anything that cannot be one. */
export function countIn(value: unknown): number {
  return Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : 0;
}
