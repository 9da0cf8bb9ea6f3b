import { once } from 'node:events';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { callHostAgent, localAccess } from '#client';
import { Home } from '#config';
import { getHealth } from '#features/health';
import { savedRefusal } from '../../../../host-agent/src/enrolment.js';
import { connect } from '../../core/hub.js';
import type { Part } from '../../core/parts.js';

const NOT_RUNNING = 'is not running';
const home = new Home();

/** Each check says what is wrong with a part that runs from this home, if anything. */
const CHECKS = {
  async hub() {
    const access = localAccess(home);
    const health =
      access &&
      (await connect(access)
        .call(getHealth)
        .catch(() => undefined));
    if (!health) return NOT_RUNNING;
    if (health.store) return 'has a damaged store';
    return health.queue.state === 'up' ? undefined : 'cannot use its queue';
  },
  async host() {
    const response = await callHostAgent(home, { isConnected: true });
    if (!response) return NOT_RUNNING;
    return response === 'true' ? undefined : 'cannot reach its hub';
  },
  async im() {
    const socket = connectSocket(join(home.im('data'), 'run/api.sock'));
    return once(socket, 'connect').then(
      () => void socket.destroy(),
      () => NOT_RUNNING,
    );
  },
  async up(): Promise<string | undefined> {
    // Where the hub will not have its own machine as a host, it is meant to run alone.
    return (await CHECKS.hub()) ?? (savedRefusal(home) ? undefined : CHECKS.host());
  },
} satisfies Record<Part, () => Promise<string | undefined>>;

/** The problem is given in words that follow "it". */
export async function problemOf(part: Part): Promise<string | undefined> {
  const problem = await CHECKS[part]();
  return problem && part === 'host' && savedRefusal(home) ? 'is refused by its hub' : problem;
}

export async function isRunning(part: Part): Promise<boolean> {
  if (part === 'up') return (await isRunning('hub')) || isRunning('host');
  return (await CHECKS[part]()) !== NOT_RUNNING;
}
