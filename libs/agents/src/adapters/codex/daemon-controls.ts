import { Refusal } from '#phrases';
import { poll } from '#processes';
import { snippet } from '#text';
import type { Commands, Controls, Option, Selector, WorkerAccess } from '../../contract/index.js';
import { COMPACT, isBuiltIn, REVIEW } from './commands.js';
import { compact } from './compacting.js';
import { textInput, type Daemon } from './daemon.js';
import { modeNameIn, PLAN, presetsFor } from './presets.js';
import type { RpcError } from './rpc.js';
import type { Thread } from './thread.js';

interface ThreadState {
  cwd: string;
  model: string | null;
  modelProvider: string;
  reasoningEffort: string | null;
}

interface Model {
  model: string;
  description: string;
  defaultReasoningEffort: string;
  supportedReasoningEfforts: { reasoningEffort: string }[];
}

interface Skill {
  name: string;
  description: string;
  path: string;
  enabled: boolean;
}

const APPLIED_TIMEOUT_MS = 5000;

/** The daemon keeps what these change with the thread, and its terminals follow. */
export class DaemonControls implements Controls {
  readonly commands: Commands = {
    list: async () => [
      COMPACT,
      REVIEW,
      ...(await this.skills()).map(({ name, description }) => ({ name, about: description })),
    ],
    run: async (name, args) => {
      if (name === COMPACT.name)
        return compact(this.thread, args, () => this.change('thread/compact/start', {}));
      await (name === REVIEW.name ? this.review(args) : this.useSkill(name, args));
      return { startsTurn: true };
    },
  };

  readonly models: Selector<Option> = {
    takesAnyName: true,
    list: async () => {
      const state = await this.state();
      const models = await this.modelsOf(state);
      return {
        options: models.map(({ model, description }) => ({ name: model, about: description })),
        current: state.model ?? undefined,
      };
    },
    switchTo: async (name) => {
      const state = await this.state();
      const known = (await this.modelsOf(state)).find(({ model }) => model === name);
      // A model's API refuses an effort that it does not have.
      const keepsEffort = known?.supportedReasoningEfforts.some(
        ({ reasoningEffort }) => reasoningEffort === state.reasoningEffort,
      );
      const effort = keepsEffort ? undefined : known?.defaultReasoningEffort;
      await this.update({ model: name, effort }, () => this.thread.settings?.model === name);
    },
  };

  readonly modes: Controls['modes'] = {
    list: async () => ({
      options: [PLAN, ...presetsFor(this.thread.settings)],
      current: modeNameIn(this.thread.settings),
    }),
    switchTo: async (name) => {
      const { model, reasoningEffort } = await this.state();
      const preset = presetsFor(this.thread.settings).find((each) => each.name === name);
      const collaborationMode = {
        mode: name === PLAN.name ? 'plan' : 'default',
        settings: { model, reasoning_effort: reasoningEffort, developer_instructions: null },
      };
      await this.update(
        { collaborationMode, ...preset?.terms },
        () => modeNameIn(this.thread.settings) === name,
      );
    },
  };

  constructor(
    private readonly daemon: Daemon,
    private readonly thread: Thread,
    private readonly worker: WorkerAccess,
  ) {}

  private async state(): Promise<ThreadState> {
    const threadId = this.thread.id;
    return (await this.daemon.call<{ thread: ThreadState }>('thread/read', { threadId })).thread;
  }

  private async modelsOf({ modelProvider }: ThreadState): Promise<Model[]> {
    return (await this.daemon.call<{ data: Model[] }>('model/list', { modelProvider })).data;
  }

  private async skills(): Promise<Skill[]> {
    const cwds = [(await this.state()).cwd];
    const { data } = await this.daemon.call<{ data: { skills: Skill[] }[] }>('skills/list', {
      cwds,
    });
    return data
      .flatMap(({ skills }) => skills)
      .filter(({ name, enabled }) => enabled && !isBuiltIn(name));
  }

  private review(instructions: string): Promise<void> {
    const target = instructions ? { type: 'custom', instructions } : { type: 'uncommittedChanges' };
    return this.change('review/start', { target });
  }

  private async useSkill(name: string, args: string): Promise<void> {
    const skill = (await this.skills()).find((each) => each.name === name);
    if (!skill) throw new Refusal('command-not-offered', { name: `/${name}` });
    const input = [textInput(`$${name} ${args}`.trim()), { type: 'skill', name, path: skill.path }];
    await this.change('turn/start', { input });
  }

  /** The daemon answers before the thread has applied the change. */
  private async update(terms: object, isApplied: () => boolean): Promise<void> {
    await this.change('thread/settings/update', terms);
    if (!(await poll(APPLIED_TIMEOUT_MS, isApplied))) throw new Refusal('switch-unseen');
  }

  private async change(method: string, params: object): Promise<void> {
    this.worker.begin();
    await this.daemon
      .call(method, { threadId: this.thread.id, ...params })
      .catch((error: RpcError) => {
        if (!error.refusal) throw error;
        throw new Refusal('command-refused', { output: snippet(error.refusal) });
      });
  }
}
