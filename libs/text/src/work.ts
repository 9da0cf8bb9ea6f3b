// Chat and the CLI list these in the same words.
import { Worktrees, type Preset, type Schedule, type ScheduleRun } from '#protocol';
import { phrase, Voice } from './phrase.js';
import { oneLine, snippet } from './plain.js';
import { describeProgress } from './proposals.js';
import { standingOfSchedule, summaryOfSchedule } from './schedules.js';

export function describeSchedules(voice: Voice, schedules: Schedule[]): string {
  const entries = schedules.map((each) => {
    const facts = [
      each.code,
      each.author,
      each.cron && `\`${each.cron}\``,
      standingOfSchedule(voice, each),
    ];
    return `- ${facts.filter(Boolean).join(' · ')}\n    ${summaryOfSchedule(each)}`;
  });
  return entries.join('\n') || voice.say('no-schedules');
}

export function describeRuns(voice: Voice, runs: ScheduleRun[]): string {
  const entries = runs.map(({ at, reason, proposal }) => {
    const lines = proposal ? describeProgress(voice, proposal) : voice.tell(reason!);
    return `- ${voice.age(at)}: ${lines.replaceAll('\n', '\n    ')}`;
  });
  return entries.join('\n') || voice.say('no-runs');
}

export function describePresets(voice: Voice, presets: Preset[]): string {
  const entries = presets.map(({ name, workspace, agent, model, check, prompt }) => {
    const facts = oneLine(
      [name, workspace, agent, model, check && `✓ ${check}`].filter(Boolean).join(' · '),
    );
    return `- ${facts}${prompt ? `\n    “${snippet(prompt, 80)}”` : ''}`;
  });
  return entries.join('\n') || voice.say('no-presets');
}

export function describeWorktrees(voice: Voice, { worktrees, failures }: Worktrees): string {
  const entries = worktrees.map(
    ({ host, path, kept = phrase('worktree-free') }) =>
      `- ${host} ${oneLine(path)}\n    ${voice.tell(kept)}`,
  );
  return [
    entries.join('\n') || voice.say('no-worktrees'),
    ...failures.map((each) => voice.tell(each)),
  ].join('\n');
}
