import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Refusal } from '#phrases';

export function makeFolderFor(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
}

/** The write is atomic, and only this user can read the file. */
export async function writePrivate(path: string, text: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  makeFolderFor(path);
  await writeFileAtomic(path, text, { mode: 0o600 });
}

export function writeState(path: string, state: object): Promise<void> {
  return writePrivate(path, `${JSON.stringify(state, null, 2)}\n`);
}

export function readState<State>(path: string): State | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return JSON.parse(text) as State;
  } catch {
    throw new Refusal('state-damaged', { path });
  }
}
