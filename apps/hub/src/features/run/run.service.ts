import { Injectable } from '@nestjs/common';
import type { Preset } from '#features/presets';
import { proposePresetRun, proposeRun } from '#features/run';
import { assertWithinLimit, phrase, Refusal } from '#phrases';
import {
  BRANCH_NAME,
  fold,
  Plan,
  planCall,
  type InputOf,
  type Proposal,
  type Session,
  type Step,
} from '#protocol';
import { oneLine } from '#text';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { resolveDirectory, unknownDirectory } from '../../core/fleet/directories.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostEntry } from '../../core/fleet/host-entry.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { newSession } from '../../core/fleet/new-session.js';
import { isWorking } from '../../core/notify/session-events.service.js';
import { ActionRecords } from '../../core/proposals/actions.repository.js';
import { inSequence } from '../../core/proposals/steps.js';
import { PresetsService } from '../presets/presets.service.js';
import { SchedulesService } from '../schedules/schedules.service.js';
import { withRetirement } from '../schedules/steps-of-run.js';
import { SendSteps, typed } from '../send/send-steps.js';

export type NewSession = InputOf<typeof proposeRun> & { preset?: string };

@Injectable()
export class RunService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly sends: SendSteps,
    private readonly schedules: SchedulesService,
    private readonly presets: PresetsService,
    private readonly directory: Directory,
    private readonly actions: ActionRecords,
  ) {}

  @Handles(proposeRun)
  @Handles(proposePresetRun)
  run(caller: Caller, input: NewSession): Promise<Proposal> {
    return this.schedules.proposeNowOrLater(caller, input, async (timing) => {
      const steps = await this.stepsFor(caller, input);
      if (timing?.cron && input.worktree)
        steps[0]!.notes.push({ ...phrase('worktree-each-run'), once: true });
      return timing ? withRetirement(steps) : steps;
    });
  }

  private async stepsFor(caller: Caller, asked: NewSession): Promise<Step[]> {
    const preset =
      asked.preset === undefined ? undefined : this.presets.named(caller, asked.preset);
    const wanted = preset ? expanded(preset, asked) : asked;
    const { prompt = '', worktree, check } = wanted;
    assertWithinLimit(prompt);
    if (worktree !== undefined && !BRANCH_NAME.test(worktree))
      throw new Refusal('branch-invalid', { name: worktree });
    if (check && !prompt.trim()) throw new Refusal('check-needs-prompt');

    const current = preset ? undefined : this.targets.currentIfAny(caller);
    const host = wanted.host ?? current?.host;
    const candidates = host === undefined ? this.leastBusyFirst(caller, wanted.directory) : [];
    if (preset && host === undefined && candidates.length === 0)
      throw new Refusal('no-host-fits', { workspace: preset.workspace });
    const steps =
      candidates.length > 0
        ? await this.onFirstThatCan(candidates, wanted)
        : await this.on(this.targets.writableHost(caller, host), wanted, current);
    if (preset)
      steps[0]!.notes.unshift(phrase('from-preset', { name: preset.name, author: preset.author }));
    return steps;
  }

  /** The online hosts that have this workspace, with the number of sessions that work or are about to. */
  private leastBusyFirst({ person }: Caller, workspace = ''): [HostEntry, number][] {
    const load = ({ name, sessions }: HostEntry): number =>
      new Set([
        ...[...sessions.values()].filter(isWorking).map(({ id }) => id),
        ...this.actions.openTargets(name),
      ]).size;
    return this.directory
      .hostsOf(person)
      .filter(
        ({ isOnline, report }) =>
          isOnline &&
          report.mode !== 'read-only' &&
          Object.keys(report.workspaces ?? {}).some(
            (name) => fold(name) === fold(workspace.split('/')[0]!),
          ),
      )
      .map((entry): [HostEntry, number] => [entry, load(entry)])
      .sort(([, a], [, b]) => a - b);
  }

  /** Only a host itself knows whether the agent is installed there. */
  private async onFirstThatCan(
    candidates: [HostEntry, number][],
    wanted: NewSession,
  ): Promise<Step[]> {
    let refusal: unknown;
    for (const [entry, count] of candidates) {
      try {
        const steps = await this.on(entry, wanted);
        if (candidates.length > 1)
          steps[0]!.notes.unshift(phrase('chose-host', { host: entry.name, count }));
        return steps;
      } catch (error) {
        refusal ??= error;
      }
    }
    throw refusal;
  }

  private async on(entry: HostEntry, wanted: NewSession, current?: Session): Promise<Step[]> {
    const {
      directory,
      prompt,
      model,
      worktree,
      check,
      agent = entry.agents[0]?.name ?? '',
    } = wanted;
    const known = entry.agents.filter(({ capabilities }) => capabilities.includes('run'));
    const profile = known.find(({ name }) => name === agent);
    if (!profile)
      throw new Refusal('agent-unknown', {
        agent,
        known: known.map(({ name }) => name).join(', '),
      });
    const cwd = directory
      ? resolveDirectory(entry, directory)
      : current?.host === entry.name && current.cwd;
    if (!cwd) throw unknownDirectory(entry);

    const name = oneLine(wanted.name ?? '') || undefined;
    const { localId, ...session } = newSession(
      { host: entry.name, agent, cwd, name, worktree },
      profile.idPrefix,
      (word) => entry.nameIndex.hasLive(agent, word),
    );
    const target = { host: entry.name, owner: entry.enrolled.owner, ...session };
    const action = { kind: 'run', localId, agent, cwd, name, model, worktree } as const;
    const { notes, directory: startsIn = cwd }: Plan =
      entry.isOnline || worktree
        ? await this.links.call(entry.name, planCall, { action })
        : { notes: [phrase('wait-offline'), phrase('host-may-add-flags')] };
    const steps: Step[] = [{ ...target, action, notes }];
    // The first prompt is an ordinary send, so it too is seen in the transcript and can wait.
    if (prompt?.trim()) {
      const { text, notes: attached } = typed(profile, startsIn, prompt);
      steps.push({ ...target, action: { kind: 'send', localId, text }, notes: attached });
    }
    if (check) steps.push(await this.sends.checkAfter(steps.at(-1)!, cwd, check));
    return inSequence(steps);
  }
}

function expanded(preset: Preset, asked: NewSession): NewSession {
  const {
    agent = preset.agent,
    model = preset.model,
    check = preset.check,
    directory = preset.workspace,
  } = asked;
  const prompt = [preset.prompt, asked.prompt].filter((each) => each?.trim()).join('\n\n');
  return { ...asked, agent, model, check, directory, prompt };
}
