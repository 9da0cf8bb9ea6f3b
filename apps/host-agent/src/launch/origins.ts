import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import QuickLRU from 'quick-lru';
import which from 'which';
import type { AgentAdapter, Launch } from '#agents';
import { processes, workerId, type ProcessLaunch } from '#processes';
import { Refusal } from '#text';
import type { Policy } from '../policy.js';
import type { Inventory, Located } from '../sessions/inventory.js';
import { forWorker, loginEnvironment, type Variables } from './environment.js';

/** How a worker was, or would be, started. None of it ever leaves this host. */
export interface Origin {
  /** The first word is the command. */
  readonly args: readonly string[];
  readonly env: Variables;
  /** Variables that the worker had and that cannot be passed on. */
  readonly lost: string[];
  /** False when the worker's own is not known, so that these are the host's defaults. */
  readonly isOwn: boolean;
}

/** Remembers how each worker was started, in memory only, so that it is still known once it ends. */
export class Origins {
  private readonly seen = new QuickLRU<string, { worker: string; launch?: ProcessLaunch }>({
    maxSize: 500,
  });

  constructor(
    inventory: Inventory,
    private readonly policy: Policy,
  ) {
    inventory.on('changed', (localId) => {
      const located = inventory.find(localId);
      if (located) this.remember(located);
    });
  }

  async of(located: Located): Promise<Origin> {
    this.remember(located);
    const launch = this.seen.get(located.session.localId)?.launch;
    return launch
      ? { args: launch.args, ...forWorker(launch.env), isOwn: true }
      : this.byDefault(located.adapter);
  }

  async byDefault({ name, launching }: AgentAdapter): Promise<Origin> {
    const { agents, acp } = this.policy.settings;
    const named = acp[name.replace(/^acp-/, '')];
    const { flags = [], env } =
      (launching ? agents[name] : named && { flags: named.args, env: named.env }) ?? {};
    const variables = { ...(await loginEnvironment()), ...launching?.variables(), ...env };
    return {
      args: [launching?.command ?? named?.command ?? name, ...flags],
      env: forWorker(variables).env,
      lost: [],
      isOwn: false,
    };
  }

  private remember({ session: { localId, process, embedded }, isStarting }: Located): void {
    if (!process || isStarting || this.seen.peek(localId)?.worker === workerId(process)) return;
    const launch = processes.launch(process.pid);
    // An IDE's or an SDK's flags say how to talk to it, and would be wrong for a terminal.
    const usable = launch && embedded ? { ...launch, args: launch.args.slice(0, 1) } : launch;
    this.seen.set(localId, { worker: workerId(process), launch: usable });
  }
}

/** Finds the program as the worker's own shell would, and refuses if anything is missing. */
export function checkedLaunch(
  [command = '', ...args]: string[],
  cwd: string,
  env: Variables,
): Launch {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('directory-missing', { path: cwd });
  const file = which.sync(command.includes('/') ? resolve(cwd, command) : command, {
    path: env.PATH,
    nothrow: true,
  });
  if (!file) throw new Refusal('command-missing', { command });
  return { file, args, cwd, env };
}
