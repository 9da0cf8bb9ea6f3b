import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { connect, route } from './hub.js';
import { remark } from './output.js';

/** A file is never overwritten, and never left half written. */
export async function exportSession(session: string, path: string | undefined): Promise<void> {
  const markdown = await connect().request('GET', route`sessions/${session}/export`);
  const file =
    path === undefined
      ? undefined
      : await open(path, 'wx', 0o600).catch((error: NodeJS.ErrnoException) => {
          throw error.code === 'EEXIST' ? new Error(`${path} exists. Choose another name.`) : error;
        });
  try {
    await pipeline(markdown, file?.createWriteStream() ?? process.stdout);
  } catch (error) {
    if (path) await rm(path);
    throw new Error(`The export broke off (${(error as Error).message}). Try again.`);
  }
  if (path) remark(`Saved ${path}.`);
}
