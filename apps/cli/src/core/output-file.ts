import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Refusal } from '#phrases';

export function assertFolderExists(file: string): void {
  const path = dirname(resolve(file));
  if (!existsSync(path) || !statSync(path).isDirectory())
    throw new Refusal('folder-missing', { path });
}
