import type { Message } from '#protocol';
import type { Passage } from '../../contract/index.js';

/** These tools edit the file that is their main input, and have no diff to show. */
const EDITING_TOOL = /^(MultiEdit|edit|replace|write|write_file)$/;
/** This finds a file in a patch, be that a tool's input, a string of JSON or part of a shell command. */
const PATCHED_FILE = /\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)(?=\\n|$)/gm;
const NOTEBOOK = /"notebook_path":"([^"]+)"/g;

/** Returns what is worth finding in a message. Tools' output, which is most of a transcript, is not. */
export function passageOf({ id: message, role, text, at, call }: Message): Passage | undefined {
  if (role === 'user') return { message, kind: 'prompt', text, at };
  if (role === 'assistant') return { message, kind: 'reply', text, at };
  if (!call) return undefined;
  if (call.kind === 'subagent') return { message, kind: 'reply', text, at, call: call.id };
  const files = editedFiles(call, text.slice(call.name.length + 2));
  return files.length > 0 ? { message, kind: 'edit', text: files.join('\n'), at } : undefined;
}

function editedFiles({ name, kind }: NonNullable<Message['call']>, input: string): string[] {
  if (kind === 'edit' || EDITING_TOOL.test(name)) return input.split('\n', 1);
  const named = input.matchAll(name === 'NotebookEdit' ? NOTEBOOK : PATCHED_FILE);
  return [...new Set(Array.from(named, ([, path]) => path!))];
}
