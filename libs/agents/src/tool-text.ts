import { stringIn } from './jsonl/line-file.js';

/** The input that says most about a call, in order of preference. */
const MAIN_INPUTS = [
  'command',
  'cmd',
  'file_path',
  'filePath',
  'pattern',
  'path',
  'url',
  'query',
  'description',
  'skill',
];

export function mainInput(input: Record<string, unknown> | undefined): string | undefined {
  return MAIN_INPUTS.map((name) => stringIn(input?.[name])).find(Boolean);
}

/** The file's path, and then the lines removed and added. */
export function diffText(path: string, removed: string | undefined, added: string): string {
  const before = removed ? [removed.replace(/^/gm, '-')] : [];
  return [path, ...before, added.replace(/^/gm, '+')].join('\n');
}
