// The least that an agent on the ACP SDK can do, unbundled: the baseline for the bridge's start.
import { Readable, Writable } from 'node:stream';
import { agent, methods, ndJsonStream } from '@agentclientprotocol/sdk';

agent({ name: 'minimal' })
  .onRequest(methods.agent.initialize, () => ({ protocolVersion: 1 }))
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
