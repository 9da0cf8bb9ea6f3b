import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { z } from 'zod';
import { Refusal } from '#phrases';
import { screenText, type Screen } from '#tmux';
import type {
  Commands,
  Controls,
  Keyboard,
  Option,
  Selector,
  WorkerAccess,
} from '../../contract/index.js';
import { cycleTo } from '../../shared/controls/cycle.js';
import { parseCommandLine } from '../../shared/launching/command-line.js';
import { SHIFT_TAB } from '../../shared/typing/keys.js';
import { COMPACT, REVIEW, skillsIn } from './commands.js';
import { compact } from './compacting.js';
import { FLAGS } from './launching.js';
import { isPlanning, modeNameIn, PLAN, presetIn, presetsFor, type Preset } from './presets.js';
import { promptBox } from './screen.js';
import type { Thread } from './thread.js';

type Evidence<Found> = () => Found | undefined | Promise<Found | undefined>;

const Catalog = z.object({
  models: z.array(
    z.object({ slug: z.string(), description: z.string().nullish(), visibility: z.string() }),
  ),
});
const CATALOG_LIMITS = { timeout: 10_000, maxBuffer: 32 * 1024 * 1024 };
/** Without words, `/review` opens a dialog. */
const USUAL_REVIEW = 'Review the uncommitted changes.';

/** These are for a thread that runs in its terminal's own process. Its rollout is the evidence. */
export class KeyboardControls implements Controls {
  readonly commands: Commands = {
    list: async () => [COMPACT, REVIEW, ...skillsIn(this.thread.transcript.path)],
    run: async (name, args) => {
      const events = this.thread.eventsFromNow();
      const hasStarted = (): boolean => events().some(({ type }) => type === 'task_started');
      if (name === COMPACT.name)
        return compact(this.thread, args, () => this.command(name, '', hasStarted));
      await (name === REVIEW.name
        ? this.command(name, args || USUAL_REVIEW, hasStarted)
        : this.enter(`$${name} ${args}`, hasStarted));
      return { startsTurn: true };
    },
  };

  readonly models: Selector<Option> = {
    // An account may have models that the program does not come with.
    takesAnyName: true,
    list: async () => ({ options: await this.catalog(), current: this.thread.settings?.model }),
    switchTo: async (name) => {
      if (this.thread.settings?.model === name) return;
      const refusal = `Model '${name}' is unavailable.`;
      const isRefused = async (): Promise<boolean> => {
        const { screen } = await this.keyboard.look();
        return promptBox(screen)?.rows.length === 0 && lastNotice(screen).includes(refusal);
      };
      const outcome = await this.command('model', name, async () =>
        this.thread.settings?.model === name
          ? 'applied'
          : (await isRefused())
            ? 'refused'
            : undefined,
      );
      if (outcome === 'refused') throw new Refusal('not-offered', { name });
    },
  };

  readonly modes: Controls['modes'] = {
    list: async () => ({
      options: [PLAN, ...this.presets()],
      current: modeNameIn(this.thread.settings),
    }),
    switchTo: async (name) => {
      const preset = this.presets().find((each) => each.name === name);
      if (name === PLAN.name) {
        if (!isPlanning(this.thread.settings))
          await this.command('plan', '', () => isPlanning(this.thread.settings));
        return;
      }
      if (!preset) throw new Refusal('not-offered', { name });
      // The sandbox comes first, so that a failure never leaves the thread acting in a wider one.
      const hasPreset = (): boolean => presetIn(this.thread.settings) === preset;
      if (!hasPreset()) await this.command('permissions', preset.terms.permissions, hasPreset);
      if (isPlanning(this.thread.settings)) await this.leavePlan();
    },
  };

  constructor(
    private readonly keyboard: Keyboard,
    private readonly worker: WorkerAccess,
    private readonly thread: Thread,
  ) {}

  /** Codex gives full access only after a dialog, so a thread can only stay in that. */
  private presets(): Preset[] {
    const { settings } = this.thread;
    return presetsFor(settings).filter((each) => !each.bypasses || each === presetIn(settings));
  }

  private command<Found>(name: string, args: string, evidence: Evidence<Found>): Promise<Found> {
    // The completion that Enter would take has the prompt's sign before it, and a description.
    const isExact = (screen: Screen): boolean =>
      new RegExp(`^› /${name} {2,}\\S`, 'm').test(screenText(screen));
    return this.enter(`/${name} ${args}`, evidence, isExact);
  }

  /** The last space closes any list of skills or files, in which Enter would choose one. */
  private enter<Found>(
    line: string,
    evidence: Evidence<Found>,
    isExact?: (screen: Screen) => boolean,
  ): Promise<Found> {
    return this.keyboard.enter(`${line.trim()} `, evidence, isExact);
  }

  private leavePlan(): Promise<void> {
    return cycleTo(
      'default',
      this.keyboard,
      SHIFT_TAB,
      (screen) => promptBox(screen) && (isPlanning(this.thread.settings) ? PLAN.name : 'default'),
    );
  }

  /** The bundled catalog is read without the network, and without writing to Codex's folder. */
  private async catalog(): Promise<Option[]> {
    const { file, args, cwd, env } = await this.worker.launch((original) => [
      ...parseCommandLine(original, FLAGS).command,
      'debug',
      'models',
      '--bundled',
    ]);
    const { stdout } = await promisify(execFile)(file, args, { cwd, env, ...CATALOG_LIMITS });
    return Catalog.parse(JSON.parse(stdout))
      .models.filter(({ visibility }) => visibility === 'list')
      .map(({ slug, description }) => ({ name: slug, about: description ?? undefined }));
  }
}

/** Returns the last entry of the history as one line, if it is an error. */
function lastNotice(screen: Screen): string {
  const entries = screenText(screen).split(/^(?=[■•›] )/m);
  const last = entries.at(-2) ?? '';
  return last.startsWith('■') ? last.replace(/\s+/g, ' ') : '';
}
