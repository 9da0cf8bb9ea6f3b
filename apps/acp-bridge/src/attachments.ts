import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** cc-connect saves here whatever anybody attaches, before the hub has seen who sent it. */
export function attachmentsIn(workFolder: string): string {
  return join(workFolder, '.cc-connect', 'attachments');
}

/**
 * Deletes what cc-connect saved for this prompt. A person can type any path, so the names come from
 * the folder; and another project may share that folder, so those not in the prompt stay.
 */
export async function discardAttachments(workFolder: string, prompt: string): Promise<void> {
  const folder = attachmentsIn(workFolder);
  if (!prompt.includes(folder)) return;
  const saved = (await readdir(folder).catch(() => [])).map((name) => join(folder, name));
  const named = saved.filter((path) => ['/', ', ', ')'].some((end) => prompt.includes(path + end)));
  await Promise.all(named.map((path) => rm(path, { recursive: true, force: true })));
}
