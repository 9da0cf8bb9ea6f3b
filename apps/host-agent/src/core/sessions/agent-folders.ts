import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { z } from 'zod';
import { adapters, adapterWith, type AgentAdapter, type Environment } from '#agents';
import { expandHome, isWithin, readState, realPath, writeState, type Home } from '#config';
import { processes, workerId, type Program } from '#processes';
import { log } from '../log.js';

/** `uses` has an adapter for each agent that a process's command line mentions. */
interface Seen {
  readonly key: string;
  readonly uses: AgentAdapter[];
}

const Saved = z.array(z.object({ agent: z.string(), variables: z.record(z.string(), z.string()) }));

/** Each folder is watched, so those longest unused give way to a program that makes one for every task. */
const MOST_FOLDERS = 50;
/** An agent that has just started may not have made its folder yet. */
const MAKING_MS = 60_000;
const HOLDS_A_PATH = /_(DIR|HOME)$/;
const MENTIONS_AN_AGENT = new RegExp(`\\b(${adapters.map(({ name }) => name).join('|')})\\b`);

/** Knows the folders that workers' own variables have named, besides those that this process's name. */
export class AgentFolders {
  /** The value is when each was last in use. The one longest unused comes first. */
  private readonly found = new Map<AgentAdapter, number>();
  private seen = new Map<number, Seen>();

  constructor(private readonly home: Home) {
    log.guard(`Reading ${this.path}`, () => {
      for (const { agent, variables } of Saved.parse(readState(this.path) ?? [])) {
        const adapter = adapterWith(agent, variables);
        if (adapter && !this.known(adapter)) this.found.set(adapter, 0);
      }
    });
  }

  /** There is one for each folder. An agent's first looks where this process's variables say. */
  get adapters(): AgentAdapter[] {
    return [...adapters, ...this.found.keys()];
  }

  /** Gives the adapter for a worker that has these variables, and remembers its folder. */
  async learn(agent: string, env: Environment, cwd = homedir()): Promise<AgentAdapter | undefined> {
    const adapter = adapterIn(agent, env, cwd);
    // A fork that answers a question keeps its files in our own home.
    if (!adapter || isWithin(adapter.storage!.path, this.home.host('scratch'))) return undefined;
    const known = this.known(adapter);
    if (known) return known;
    this.found.set(adapter, Date.now());
    await this.save();
    return adapter;
  }

  /** Reads the environment of each process that is new since the last time, and may be an agent's. */
  async discover(): Promise<void> {
    const running = await processes.matching(MENTIONS_AN_AGENT);
    const seen = new Map<number, Seen>();
    for (const each of running) {
      // A shell keeps its pid when it becomes the agent, and gets the agent's variables only then.
      const key = `${workerId(each)} ${each.command}`;
      const before = this.seen.get(each.pid);
      const uses = before?.key === key ? before.uses : await this.learnFrom(each);
      if (uses) seen.set(each.pid, { key, uses });
    }
    this.seen = seen;
    await this.forgetRemoved();
  }

  isForeign(pid: number, adapter: AgentAdapter): boolean {
    return !!this.seen
      .get(pid)
      ?.uses.some((each) => each.name === adapter.name && each !== adapter);
  }

  private async learnFrom({ pid, command, cwd }: Program): Promise<AgentAdapter[] | undefined> {
    const env = processes.launch(pid)?.env;
    if (!env) return undefined;
    // A process with another home is a sandbox's or a test's, and belongs to no host of this one.
    if (!env.HOME || realPath(env.HOME) !== realPath(homedir())) return [];
    const named = adapters.filter(({ name }) => command.split(/\W/).includes(name));
    const learnt = await Promise.all(named.map(({ name }) => this.learn(name, env, cwd)));
    return learnt.flatMap((adapter) => adapter ?? []);
  }

  private async forgetRemoved(): Promise<void> {
    const before = this.found.size;
    // A process is read only once, so a folder that was dropped under it would not be learnt again.
    const inUse = new Set([...this.seen.values()].flatMap(({ uses }) => uses));
    for (const adapter of inUse)
      if (this.found.delete(adapter)) this.found.set(adapter, Date.now());
    for (const [adapter, at] of this.found) {
      if (inUse.has(adapter)) continue;
      const isGone = Date.now() - at > MAKING_MS && !existsSync(adapter.storage!.path);
      if (isGone || this.found.size > MOST_FOLDERS) this.found.delete(adapter);
    }
    if (this.found.size < before) await this.save();
  }

  private known(adapter: AgentAdapter): AgentAdapter | undefined {
    return this.adapters.find((each) => hasSameStorage(each, adapter));
  }

  private async save(): Promise<void> {
    const saved = [...this.found.keys()].map(({ name, storage }) => ({
      agent: name,
      variables: storage!.variables,
    }));
    await writeState(this.path, saved).catch((error: unknown) =>
      log.failure(`Writing ${this.path}`, error),
    );
  }

  private get path(): string {
    return this.home.host('folders.json');
  }
}

export function hasSameStorage(one: AgentAdapter, other: AgentAdapter | undefined): boolean {
  const paths = [one, other].map((each) => each?.storage && realPath(each.storage.path));
  return one.name === other?.name && paths[0] === paths[1];
}

/** The adapter keeps only the variables that name its folder, since the others hold keys. */
function adapterIn(agent: string, env: Environment, cwd: string): AgentAdapter | undefined {
  const storage = adapterWith(agent, env)?.storage;
  const variables = Object.entries(storage?.variables ?? {}).map(([name, value]) => {
    const isRelative = value && HOLDS_A_PATH.test(name) && !isAbsolute(value);
    return [name, isRelative ? resolve(cwd, expandHome(value)) : value] as const;
  });
  return storage && adapterWith(agent, Object.fromEntries(variables));
}
