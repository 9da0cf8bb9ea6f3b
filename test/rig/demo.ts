// `npm run demo`: two hosts with real Claude Code sessions, left running until Ctrl-C.
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { Rig } from './rig.js';
import { sandbox } from './sandbox.js';

const stopping = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
const rig = await Rig.start();
try {
  const [box1, box2] = [await rig.addBox('box1'), await rig.addBox('box2')];
  await (await box1.claude({ project: 'api' })).prompt('Add pagination to the orders endpoint.');
  await (
    await box2.claude({ project: 'web' })
  ).prompt('Move the cache behind an interface. HOLD demo', 'busy');
  const payments = await box2.claude({ project: 'payments' });
  await payments.prompt('Bump the version. TOOL Bash {"command":"npm version patch"}', 'waiting');

  // The sandbox has no network, so the script outside reaches the hub through this socket file.
  createServer((outside) => {
    pipeline(outside, connect(Number(new URL(rig.url).port), '127.0.0.1'), outside, () => {});
  }).listen(join(sandbox(), 'hub.sock'));

  const { path } = await rig.api.call<{ path: string }>('POST', 'sign-in-links');
  console.log(`
Two hosts are running three real Claude Code sessions. Their model is scripted: it only echoes.
The console:

  http://127.0.0.1:${process.argv[2]}${path}

Or in another terminal:

  export AGENTMESH_URL=http://127.0.0.1:${process.argv[2]} AGENTMESH_TOKEN=${rig.api.credentials.token}
  npx agentmesh chat          # try: list, use box1:api, read, send hello, yes

To watch box1's worker at its desk:

  tmux -S ${box1.home}/tmux-${process.getuid!()}/default attach

Ctrl-C ends it all and removes its files.`);
  await stopping;
} finally {
  await rig.close();
}
process.exit(0);
