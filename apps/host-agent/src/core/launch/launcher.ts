import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import which from 'which';
import type { Launch } from '#agents';
import { phrase, Refusal } from '#phrases';
import { poll, processes, shellQuoted } from '#processes';
import type { Outcome } from '#protocol';
import { snippet } from '#text';
import { OwnPane } from '#tmux';
import { log } from '../log.js';
import { requestIn } from '../sessions/request-watch.js';
import type { Watcher } from '../sessions/watcher.js';
import type { Scratch } from '../scratch.js';

interface Startup {
  readonly agent: string;
  readonly localId: string;
  readonly cwd: string;
  readonly at: number;
}

type Progress = 'ready' | 'asking' | { died: string } | undefined;

const READY_TIMEOUT_MS = 20_000;

/** The pane's own terminal variables, and nothing else of the tmux server's, reach the worker. */
const WITH_CLEAN_ENVIRONMENT =
  'exec env -i TERM="$TERM" TMUX="$TMUX" TMUX_PANE="$TMUX_PANE" /bin/sh "$0"';

/** Starts workers in tmux, and stands in for each until its agent has registered it. */
export class Launcher {
  private readonly starting = new Map<OwnPane, Startup>();

  constructor(
    private readonly watcher: Watcher,
    private readonly scratch: Scratch,
  ) {
    watcher.on('sweep', () => void this.reviewAll());
    watcher.inventory.on('changed', (localId) => {
      const isRegistered =
        [...this.starting.values()].some((each) => each.localId === localId) &&
        !watcher.inventory.find(localId)?.isStarting;
      if (isRegistered) void this.reviewAll();
    });
  }

  /** Picks up the workers that were still at a startup dialog when the host-agent last stopped. */
  async resume(): Promise<void> {
    for (const pane of await OwnPane.unreleased()) {
      log.guard('Reading a pane', () => this.starting.set(pane, JSON.parse(pane.note) as Startup));
    }
    await this.reviewAll();
  }

  assertAvailable(): void {
    if (!which.sync('tmux', { nothrow: true }))
      throw new Refusal('command-missing', { command: 'tmux' });
  }

  /** The pane is open before `work` ends or makes anything, and is closed if no worker starts in it. */
  async withPane(
    agent: string,
    cwd: string,
    work: (pane: OwnPane) => Promise<Outcome>,
  ): Promise<Outcome> {
    const pane = await this.reserve(agent, cwd);
    try {
      return await work(pane);
    } finally {
      if (!pane.hasRun) await pane.close();
    }
  }

  private async reserve(agent: string, cwd: string): Promise<OwnPane> {
    const project = basename(cwd)
      .replace(/[^a-zA-Z0-9]+/g, '-')
      .replace(/^-|-$/g, '')
      .slice(0, 20);
    // A full disk shows here, and not when the worker's own script is written.
    rmSync(this.scratch.write('#'));
    return OwnPane.reserve(`${project || agent}-${randomBytes(2).toString('hex')}`).catch(
      (error: Error) => {
        throw new Refusal('tmux-failed', {
          output: snippet(error.message.trim().split('\n').at(-1)!, 300),
        });
      },
    );
  }

  async start(
    reserved: OwnPane,
    agent: string,
    localId: string,
    { file, args, cwd, env }: Launch,
  ): Promise<Outcome> {
    const script = this.scratch.write(
      [
        'rm -f -- "$0"',
        `cd ${shellQuoted(cwd)} || exit`,
        ...Object.entries(env).map(
          ([name, value]) => `command export ${name}=${shellQuoted(value)}`,
        ),
        `exec ${[file, ...args].map(shellQuoted).join(' ')}\n`,
      ].join('\n'),
    );
    await this.watcher.inventory.agentWith(agent, env, cwd);
    const startup = { agent, localId, cwd, at: Date.now() };
    const pane = await reserved.run(
      ['/bin/sh', '-c', WITH_CLEAN_ENVIRONMENT, script],
      JSON.stringify(startup),
    );

    const progress = await poll(READY_TIMEOUT_MS, () => this.review(pane, startup));
    if (typeof progress === 'object') {
      return {
        state: 'failed',
        reason: phrase('start-failed', { output: snippet(progress.died.slice(-400), 400) }),
      };
    }
    if (progress !== 'ready') this.starting.set(pane, startup);
    await this.watcher.inventory.announced();
    await this.watcher.requests.sweep();
    const key =
      progress === 'ready' ? 'started' : progress ? 'started-asking' : 'started-not-ready';
    return { state: 'done', reason: phrase(key, { attach: pane.attachCommand }) };
  }

  private async reviewAll(): Promise<void> {
    for (const [pane, startup] of this.starting) {
      await this.review(pane, startup).catch((error: unknown) =>
        log.failure('Watching a new worker', error),
      );
    }
  }

  private async review(
    pane: OwnPane,
    { agent: name, localId, cwd, at }: Startup,
  ): Promise<Progress> {
    const { inventory } = this.watcher;
    const agent = inventory.holderOf(localId) ?? inventory.agent(name);
    const known = agent.source.get(localId);
    const process = (await processes.inspect([pane.pid])).get(pane.pid);
    if (!process || known?.process) {
      // An agent is ready when it says that it is idle, which it does once its prompt is up.
      const isLoading = known?.status === 'busy' || agent.source.isLoading?.(localId);
      if (process && isLoading && !this.starting.has(pane)) return undefined;
      this.starting.delete(pane);
      inventory.setStarting(agent, localId);
      return process ? pane.release().then(() => 'ready') : { died: await pane.close() };
    }

    const session = {
      name: basename(cwd),
      ...known,
      localId,
      cwd,
      process,
      embedded: false,
      updatedAt: at,
    };
    const screen = (await pane.capture())?.screen;
    const isAsking = !!requestIn(
      { ...agent, isStarting: true, session: { ...session, status: 'waiting' } },
      screen,
    );
    const status = isAsking || Date.now() - at > READY_TIMEOUT_MS ? 'waiting' : 'busy';
    const shown = inventory.find(localId);
    if (!shown?.isStarting || shown.session.status !== status) {
      inventory.setStarting(agent, localId, { pane, session: { ...session, status } });
    }
    return isAsking ? 'asking' : undefined;
  }
}
