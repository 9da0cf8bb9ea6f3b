import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';

/** The npm scripts run everything from the root of the repository. */
export const ROOT = process.cwd();
export const AGENTMESH = join(ROOT, 'dist/agentmesh.js');
/** With these variables, agentmesh reads processes and is told of files as on macOS. */
export const AS_MACOS = { NODE_OPTIONS: `--require "${join(ROOT, 'test/rig/as-macos.cjs')}"` };

export function sandbox(): string {
  const folder = process.env.AGENTMESH_SANDBOX;
  if (folder) return folder;
  throw new Error(
    'This drives real agents, so it runs only in the sandbox: use `npm test -- FILE`.',
  );
}

/** Removed with the sandbox. */
export function scratchFolder(name = 'scratch'): string {
  return mkdtempSync(join(sandbox(), `${name}-`));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
