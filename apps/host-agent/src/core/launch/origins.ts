import QuickLRU from 'quick-lru';
import {
  limitsIn,
  limitsInJoined,
  parseCommandLine,
  withLimits,
  adapterWith,
  type AgentAdapter,
  type Permissions,
  type PreviousWorker,
} from '#agents';
import { processes, workerId, type ProcessLaunch } from '#processes';
import type { Policy } from '../policy/policy.js';
import { hasSameStorage } from '../sessions/agent-folders.js';
import type { Inventory, Located } from '../sessions/inventory.js';
import { shownMode } from '../sessions/shown-mode.js';
import { defaultCommands, storageVariables, type Command } from './commands.js';
import { workerEnvironment, type Variables } from './environment.js';
import { isInstalled } from './launch-checks.js';
import { LimitRecords, type LimitRecord } from './limit-records.js';

/** Says how a worker was, or would be, started. */
export interface Origin extends Command {
  /** The worker had these variables, but they cannot be passed on. */
  readonly lost: string[];
  /** Says how much of this is the worker's own. The rest is the host's defaults. */
  readonly known: 'all' | 'limits' | 'nothing';
  /** The host's defaults give it these flags and limiting variables, which it is not known to have had. */
  readonly added?: readonly string[];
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
      const { env, lost } = workerEnvironment(launch.env);
      const command = await this.runnable({ args, env: inFolderOf(located.adapter, env) }, located);
      return { ...command, lost, known: embedded ? 'limits' : 'all' };
    }
    const { args, env, program } = await this.defaultsFor(located.adapter);
    const defaults = Object.entries(inFolderOf(located.adapter, env)).filter(
      ([name]) => !(record?.knowsVariables && permissions?.widening.test(name)),
    );
    const command = {
      args: limited(args),
      env: { ...Object.fromEntries(defaults), ...record?.variables },
      program,
    };
    return {
      ...command,
      added: permissions && addedTo(record, command, permissions),
      lost: [],
      known: record?.isWhole ? 'limits' : 'nothing',
    };
  }

  /** Call this just before ending a worker, while its footer can still be read. */
  async noteEnding(located: Located): Promise<void> {
    const { source, session } = located;
    await this.recordOf(located);
    this.limits.amend(session.localId, {
      shownMode: await shownMode(located),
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

  async defaultsFor(adapter: AgentAdapter): Promise<Origin> {
    const [command] = await defaultCommands([adapter], this.policy.settings);
    return { ...command!, lost: [], known: 'nothing' };
  }

  /**
   * The program may have gone since, as when a version manager drops a version, and an agent that sets
   * its own title never showed it. The one in the owner's shell then stands in for it.
   */
  private async runnable(command: Command, { adapter, session }: Located): Promise<Command> {
    const { args, env } = command;
    if (!adapter.launching) return command;
    const own = parseCommandLine(args, adapter.launching.permissions.flags).command;
    if (isInstalled(own, session.cwd, env.PATH)) return command;
    const usual = await this.defaultsFor(adapter);
    return {
      args: [usual.args[0]!, ...args.slice(own.length)],
      env: { ...env, PATH: [env.PATH, usual.env.PATH].filter(Boolean).join(':') },
      program: usual.program,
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

  /** A worker that is exiting by now has no command line left. Its limits then count as unknown. */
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
    // Two folders may share their transcripts, and differ in their settings and account.
    const all = { ...storageVariables(adapter), ...Object.fromEntries(variables) };
    this.limits.set(localId, { ...limits, variables: all, knowsVariables: !!launch, turn });
  }
}

/** A file of settings or a profile can permit anything, so whatever the session did not have is named. */
function addedTo(
  record: LimitRecord | undefined,
  { args, env }: Command,
  { flags: table, limiting }: Permissions,
): string[] {
  const flagsIn = (words: readonly string[]): string[][] =>
    parseCommandLine(words, table).flags.map((flag) => flag.words);
  const own = flagsIn([args[0]!, ...(record?.flags ?? [])]).map(String);
  return [
    ...Object.keys(env)
      .filter((name) => limiting.test(name) && !record?.variables[name])
      .map((name) => `${name}=…`),
    ...flagsIn(args).flatMap((words) => (own.includes(String(words)) ? [] : words)),
  ];
}

/** Gives variables with which the agent finds the sessions that this adapter has. */
function inFolderOf(adapter: AgentAdapter, env: Variables): Variables {
  const { name, storage } = adapter;
  if (!storage || hasSameStorage(adapter, adapterWith(name, env))) return env;
  const others = Object.entries(env).filter(([variable]) => !(variable in storage.variables));
  return { ...Object.fromEntries(others), ...storageVariables(adapter) };
}
