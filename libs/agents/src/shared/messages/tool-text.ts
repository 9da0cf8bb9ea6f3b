import { isAbsolute, normalize } from 'node:path';
import type { OpenRequest } from '../../contract/index.js';
import type { ParsedMessage } from '../jsonl/jsonl-transcript.js';
import { stringIn } from '../jsonl/line-file.js';

/** These inputs say most about a call, in order of preference. */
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

/** A call that has a diff is an edit, and shows that in place of its input. */
export function callMessage(
  call: NonNullable<ParsedMessage['call']>,
  input: Record<string, unknown>,
  diff: string | undefined,
): ParsedMessage {
  const shown = diff || (mainInput(input) ?? JSON.stringify(input));
  const text = shown === '{}' ? call.name : `${call.name}: ${shown}`;
  return { role: 'tool', call: { ...call, kind: diff ? 'edit' : call.kind }, text };
}

/** Returns the file's path, and then the lines removed and added. */
export function diffText(path: string, removed: string | undefined, added: string): string {
  const before = removed ? [removed.replace(/^/gm, '-')] : [];
  return [path, ...before, added.replace(/^/gm, '+')].join('\n');
}

export type Writes = NonNullable<OpenRequest['writes']>;

/** Describes the write of a file that `diffText` shows as new. */
export function wholeWrite(path: string, content: string): Writes[number] {
  return { path, content, shown: diffText(path, undefined, content) };
}

/** `apply_patch` writes the files that a patch adds or moves to over any that are there. */
export function writesInPatch(patch: string): Writes {
  const found = patch.matchAll(/^\*\*\* (?:Add File: (.+)((?:\n\+.*)*)|Move to: (.+))/gm);
  return [...found].map(([shown, added, lines = '', movedTo]) => ({
    path: normalize(inFolderOf(patch, (added ?? movedTo)!)),
    content: lines.replace(/\n\+(.*)/g, '$1\n'),
    shown: added ? shown : '',
  }));
}

/** Returns whatever could be read as a file that the patch touches, with any `..` left in. */
export function pathsInPatch(patch: string): string[] {
  const found = patch.matchAll(/\*\*\* (?:(?:Add|Update|Delete) File|Move to):([^\n]*)/g);
  return [...found].map(([, path]) => inFolderOf(patch, path!));
}

function inFolderOf(patch: string, path: string): string {
  const [before = ''] = patch.split('*** Begin Patch', 1);
  const folders = [...before.matchAll(/\bcd\s+(?:"([^"]*)"|'([^']*)'|(\S+?))\s*&&/g)].map(
    ([, ...forms]) => forms.join(''),
  );
  return [...folders, path.trim()].reduce((folder, next) =>
    isAbsolute(next) ? next : `${folder}/${next}`,
  );
}
