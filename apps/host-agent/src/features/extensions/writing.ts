import {
  accessSync,
  constants,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { PortableSkill } from '#features/extensions';
import { Refusal } from '#phrases';
import { isTaken, displayPath } from './disk.js';

/** Renaming a new file over an old one would ignore the old one's mode, or replace a broken link. */
export function assertWritable(path: string): void {
  let nearest = path;
  while (!isTaken(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code!;
    throw new Refusal('extension-unwritable', { path: displayPath(nearest), cause });
  }
}

/** Follows a link, and keeps the mode and the owner. Without a text, the file is deleted. */
export function writeText(file: string, text: string | undefined): void {
  if (text === undefined) return rmSync(realpathSync(file));
  mkdirSync(dirname(file), { recursive: true });
  writeFileAtomic.sync(file, text, existsSync(file) ? {} : { mode: 0o600 });
}

/** A skill is built out of the agent's sight, so that it appears whole or not at all. */
export function writeSkill(folder: string, files: PortableSkill['files']): void {
  buildThenRename(folder, (built) => {
    for (const { path, content, encoding, executable } of files) {
      const mode = executable ? 0o755 : 0o644;
      mkdirSync(dirname(join(built, path)), { recursive: true });
      writeFileSync(join(built, path), content, { encoding, mode, flag: 'wx' });
    }
  });
}

export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    renameSync(from, to);
  } catch (error) {
    // A project may be on another file system than the shelf.
    if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
    const options = { recursive: true, verbatimSymlinks: true, preserveTimestamps: true };
    buildThenRename(to, (built) => cpSync(from, built, options));
    rmSync(from, { recursive: true });
  }
}

function buildThenRename(path: string, build: (temporary: string) => void): void {
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), '.agentmesh-'));
  try {
    build(join(staging, 'new'));
    renameSync(join(staging, 'new'), path);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
