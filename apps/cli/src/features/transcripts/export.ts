import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { exportSession } from '#features/transcripts';
import { Refusal } from '#phrases';
import { connect } from '../../core/hub.js';
import { assertFolderExists } from '../../core/output-file.js';
import { remark } from '../../core/output.js';

/** A file is never overwritten, and never left half written. */
export async function writeExport(session: string, path: string | undefined): Promise<void> {
  if (path !== undefined) assertFolderExists(path);
  const { content } = await connect().call(exportSession, { session });
  const file =
    path === undefined
      ? undefined
      : await open(path, 'wx', 0o600).catch((error: NodeJS.ErrnoException) => {
          throw error.code === 'EEXIST' ? new Error(`${path} exists. Choose another name.`) : error;
        });
  try {
    await pipeline(content, file?.createWriteStream() ?? process.stdout);
  } catch (error) {
    if (path) await rm(path);
    const cause = error instanceof Refusal ? error.reason.values?.cause : (error as Error).message;
    throw new Error(`The export broke off (${cause}). Try again.`);
  }
  if (path) remark(`Saved ${path}.`);
}
