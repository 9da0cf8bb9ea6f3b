import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { bundle, makeScratch, prepareRig, runSandboxed } from './sandbox.mjs';

prepareRig();
const scratch = makeScratch();

// The one way into the sandbox: a port on loopback that leads to its hub.
const door = createServer((client) => {
  pipeline(client, connect(join(scratch, 'hub.sock')), client, () => {});
});
await once(door.listen(0, '127.0.0.1'), 'listening');

await runSandboxed(
  [await bundle('demo', 'test/rig/demo.ts'), String(door.address().port)],
  scratch,
);
