import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { callHostAgent, localAccess } from '#client';
import { Home } from '#config';
import { connect } from './hub.js';
import type { Part } from './services/service.js';

const NOT_RUNNING = 'is not running';
const home = new Home();

/** What is wrong with each part that runs from this home, if anything. */
const CHECKS = {
  async hub() {
    const access = localAccess(home);
    const health =
      access &&
      (await connect(access)
        .health()
        .catch(() => undefined));
    if (!health) return NOT_RUNNING;
    if (health.store) return 'has a damaged store';
    return health.queue.state === 'up' ? undefined : 'cannot use its queue';
  },
  async host() {
    const answer = await callHostAgent(home, { isConnected: true });
    if (!answer) return NOT_RUNNING;
    return answer === 'true' ? undefined : 'cannot reach its hub';
  },
  async im() {
    const socket = connectSocket(join(home.im('data'), 'run/api.sock'));
    return once(socket, 'connect').then(
      () => void socket.destroy(),
      () => NOT_RUNNING,
    );
  },
  async up(): Promise<string | undefined> {
    return (await CHECKS.hub()) ?? CHECKS.host();
  },
} satisfies Record<Part, () => Promise<string | undefined>>;

/** In words that follow "it". */
export function ailmentOf(part: Part): Promise<string | undefined> {
  return CHECKS[part]();
}

export async function isRunning(part: Part): Promise<boolean> {
  if (part === 'up') return (await isRunning('hub')) || isRunning('host');
  return (await ailmentOf(part)) !== NOT_RUNNING;
}
