import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import QuickLRU from 'quick-lru';
import which from 'which';
import {
  limitsIn,
  limitsInJoined,
  withLimits,
  type AgentAdapter,
  type Launch,
  type PreviousWorker,
} from '#agents';
import { Refusal } from '#phrases';
import { processes, workerId, type ProcessLaunch } from '#processes';
import type { Policy } from '../policy/policy.js';
import type { Inventory, Located } from '../sessions/inventory.js';
import { workerEnvironment, loginEnvironment, type Variables } from './environment.js';
import { LimitRecords, type LimitRecord } from './limit-records.js';

/** Says how a worker was, or would be, started. None of it ever leaves this host. */
export interface Origin {
  /** The first word is the command. */
  readonly args: readonly string[];
  readonly env: Variables;
  /** The worker had these variables, but they cannot be passed on. */
  readonly lost: string[];
  /** Says how much of this is the worker's own. The rest is the host's defaults. */
  readonly known: 'all' | 'limits' | 'nothing';
}

interface SeenWorker {
  readonly worker: string;
  readonly launch?: ProcessLaunch;
  readonly embedded: boolean;
  /** Resolves once its limits are on record. */
  readonly recorded: Promise<void>;
}

/**
 * Remembers how each worker was started, so that it is still known once it ends. An environment
 * holds keys, so only what limits a worker outlasts the host-agent.
 */
export class Origins {
  private readonly seen = new QuickLRU<string, SeenWorker>({ maxSize: 500 });
  private readonly limits: LimitRecords;

  constructor(
    inventory: Inventory,
    private readonly policy: Policy,
    limitsPath: string,
  ) {
    this.limits = new LimitRecords(limitsPath);
    inventory.on('changed', (localId) => {
      const located = inventory.find(localId);
      if (located) this.remember(located);
    });
  }

  async of(located: Located): Promise<Origin> {
    const record = await this.recordOf(located);
    const { launch, embedded } = this.seen.get(located.session.localId) ?? {};
    const permissions = located.adapter.launching?.permissions;
    const limited = (defaults: readonly string[]): readonly string[] =>
      permissions ? withLimits(defaults, record?.flags ?? [], permissions) : defaults;
    if (launch) {
      // An IDE's or an SDK's other flags say how to talk to it, and would be wrong for a terminal.
      const args = embedded ? limited(launch.args.slice(0, 1)) : launch.args;
      return { args, ...workerEnvironment(launch.env), known: embedded ? 'limits' : 'all' };
    }
    const { args, env } = await this.defaultsFor(located.adapter);
    return {
      args: limited(args),
      env: { ...env, ...record?.variables },
      lost: [],
      known: record?.isWhole ? 'limits' : 'nothing',
    };
  }

  /** Call this just before ending a worker, while its footer can still be read. */
  async noteEnding(located: Located): Promise<void> {
    const { adapter, source, session, pane } = located;
    const modeOn = adapter.launching?.permissions.modeOn;
    await this.recordOf(located);
    const screen =
      modeOn && session.process?.foreground ? (await pane?.capture())?.screen : undefined;
    this.limits.amend(session.localId, {
      shownMode: screen && modeOn?.(screen),
      lastMark: source.transcript(session.localId)?.mark(),
    });
  }

  async endingOf(located: Located): Promise<Pick<PreviousWorker, 'shownMode' | 'lastMark'>> {
    const { shownMode, lastMark } =
      (!located.session.process && (await this.recordOf(located))) || {};
    return { shownMode, lastMark };
  }

  stop(): Promise<void> {
    return this.limits.save();
  }

  async defaultsFor({ name, launching, storage }: AgentAdapter): Promise<Origin> {
    const { agents, acp } = this.policy.settings;
    const named = acp[name.replace(/^acp-/, '')];
    const { flags = [], env } =
      (launching ? agents[name] : named && { flags: named.args, env: named.env }) ?? {};
    const own = Object.entries(storage?.variables ?? {}).filter(([, value]) => value);
    const variables = {
      ...(await loginEnvironment()),
      ...(Object.fromEntries(own) as Variables),
      ...env,
    };
    return {
      args: [launching?.command ?? named?.command ?? name, ...flags],
      env: workerEnvironment(variables).env,
      lost: [],
      known: 'nothing',
    };
  }

  private async recordOf(located: Located): Promise<LimitRecord | undefined> {
    const { localId, turn } = located.session;
    this.remember(located);
    const seenWorker = this.seen.peek(localId);
    await seenWorker?.recorded;
    const record = this.limits.get(localId);
    return seenWorker || record?.turn === turn ? record : undefined;
  }

  private remember(located: Located): void {
    const { localId, process, embedded, turn } = located.session;
    if (located.isStarting) return;
    if (process && this.seen.peek(localId)?.worker !== workerId(process)) {
      const launch = processes.launch(process.pid);
      const recorded = this.recordLimits(located, process.pid, launch);
      this.seen.set(localId, { worker: workerId(process), launch, embedded, recorded });
    } else if (this.seen.has(localId) && this.limits.get(localId)?.turn !== turn) {
      this.limits.amend(localId, { turn, shownMode: undefined });
    }
  }

  private async recordLimits(
    { adapter, session: { localId, turn } }: Located,
    pid: number,
    launch: ProcessLaunch | undefined,
  ): Promise<void> {
    if (!adapter.launching) return;
    const { command, permissions } = adapter.launching;
    const flags = permissions.recordedFlags?.(localId);
    const args = flags ? [command, ...flags] : launch?.args;
    const limits = args
      ? limitsIn(args, permissions)
      : limitsInJoined(await processes.commandOf(pid), permissions);
    const variables = Object.entries(launch?.env ?? {}).filter(([name]) =>
      permissions.limiting.test(name),
    );
    this.limits.set(localId, { ...limits, variables: Object.fromEntries(variables), turn });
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
