import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import pLimit from 'p-limit';
import { consultCall, type ConsultResult } from '#features/consult';
import { TOKEN_USES } from '#features/usage';
import { Refusal } from '#phrases';
import { LIMITS, type CallInput } from '#protocol';
import { snippet } from '#text';
import { checkedLaunch } from '../../core/launch/launch-checks.js';
import type { Origins } from '../../core/launch/origins.js';
import type { Scratch } from '../../core/scratch.js';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { excerptOf } from './excerpt.js';
import { runFork } from './fork.js';

type Question = CallInput<typeof consultCall>;
type OnText = (text: string) => void;

/** An agent loads the whole file to resume it, which past this costs too much time and memory. */
const REPLAY_BYTES = 20e6;

/** Puts questions to workers through forks that cannot write and are not kept. */
export class Consults {
  private readonly limit = pLimit(LIMITS.consultsPerHost);
  private readonly running = new Map<string, AbortController>();
  private readonly forks = new Set<Promise<unknown>>();

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly origins: Origins,
    private readonly scratch: Scratch,
  ) {}

  async run(question: Question, onText: OnText): Promise<ConsultResult> {
    const controller = new AbortController();
    const { signal } = controller;
    const seconds = this.policy.settings.consult_timeout_seconds;
    this.running.set(question.id, controller);
    const stopped = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason as Error)),
    );
    const result = this.limit(async () => {
      signal.throwIfAborted();
      const timer = setTimeout(
        () => controller.abort(new Refusal('consult-timed-out', { seconds })),
        seconds * 1000,
      );
      return this.runForks(question, onText, signal).finally(() => clearTimeout(timer));
    });
    const ended: Promise<unknown> = result.catch(() => {}).finally(() => this.forks.delete(ended));
    this.forks.add(ended);
    // A consult that is stopped while it is still queued ends at once.
    return Promise.race([result, stopped]).finally(() => this.running.delete(question.id));
  }

  stop(id: string): void {
    this.running.get(id)?.abort(new Refusal('consult-stopped'));
  }

  /** Resolves when every fork has exited. */
  async stopAll(): Promise<void> {
    for (const id of this.running.keys()) this.stop(id);
    await Promise.all(this.forks);
  }

  private async runForks(
    { localId, question }: Question,
    onText: OnText,
    signal: AbortSignal,
  ): Promise<ConsultResult> {
    const located = this.inventory.locate(localId);
    const { adapter, source, session } = located;
    const { consulting } = adapter;
    if (!consulting) throw new Refusal('cannot-consult', { agent: adapter.name });
    const origin = await this.origins.of(located);
    const transcript = source.transcript(localId);

    const ask = async (excerpt: string | undefined): ReturnType<typeof runFork> => {
      const forkId = randomUUID();
      const files: string[] = [];
      const temporary = (path: string): string => files[files.push(path) - 1]!;
      this.inventory.hidden.add(forkId);
      try {
        const fork = consulting.fork({
          session,
          prompt: promptFor(question, excerpt),
          transcript,
          forkId,
          original: origin.args,
          env: origin.env,
          excluded: this.policy.exclusions.folders,
          excerpt,
          scratchFile: (content) => temporary(this.scratch.write(content)),
          scratchFolder: () => temporary(this.scratch.makeFolder()),
        });
        const { command, args, wrapper = [], input, cwd = session.cwd, env, inherited } = fork;
        const launch = checkedLaunch([...command, ...args], cwd, {
          ...origin,
          env: { ...origin.env, ...env },
        });
        const [file = '', ...words] = [...wrapper, launch.file, ...launch.args];
        const ending = await runFork(
          { ...launch, file, args: words },
          input,
          consulting.read,
          onText,
          signal,
        );
        if (inherited && 'usage' in ending)
          for (const kind of TOKEN_USES)
            ending.usage[kind] = Math.max(0, ending.usage[kind] - inherited[kind]);
        return ending;
      } finally {
        for (const file of files) rmSync(file, { force: true, recursive: true });
        await source.recheck(forkId);
        this.inventory.hidden.delete(forkId);
      }
    };

    const canReplay = !transcript || transcript.bytes() <= REPLAY_BYTES;
    const replayed = canReplay ? await ask(transcript ? undefined : '') : undefined;
    const lossy = !!transcript && (!replayed || ('error' in replayed && replayed.isTooLong));
    const ending = lossy ? await ask(excerptOf(transcript)) : replayed!;
    if ('error' in ending)
      throw new Refusal('consult-failed', { cause: snippet(ending.error, 300) });
    return { usage: ending.usage, lossy: lossy || !!ending.isSummarised };
  }
}

function promptFor(question: string, excerpt: string | undefined): string {
  return [
    ...(excerpt ? [`This is the latest part of your conversation so far:\n\n${excerpt}`] : []),
    'This is a side question about your work. Answer it, and change nothing.',
    question,
  ].join('\n\n');
}
