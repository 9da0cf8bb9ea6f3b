import type { Mode } from '../../contract/index.js';
import { sandboxIn, type ThreadSettings } from './mode.js';

/** A preset is an entry of Codex's own `/permissions`, with the daemon's terms for it. */
export interface Preset extends Mode {
  readonly sandbox: string;
  readonly terms: { permissions: string; approvalPolicy: string; approvalsReviewer: string };
}

/** Codex plans by instruction, within whatever sandbox the thread has. */
export const PLAN: Mode = {
  name: 'plan',
  about: 'Plans, and keeps its sandbox',
  aliases: ['计划'],
  rank: 0,
};

const ASKS = { approvalPolicy: 'on-request', approvalsReviewer: 'user' };

const PRESETS: readonly Preset[] = [
  {
    name: 'read-only',
    aliases: ['default', 'manual', 'ask', '默认', '只读'],
    about: 'Asks before any edit',
    rank: 1,
    sandbox: 'read-only',
    terms: { ...ASKS, permissions: ':read-only' },
  },
  {
    name: 'workspace-write',
    aliases: ['workspace', 'edits', '编辑'],
    about: 'Edits and runs in its workspace',
    rank: 2,
    sandbox: 'workspace-write',
    terms: { ...ASKS, permissions: ':workspace' },
  },
  {
    name: 'approve-for-me',
    about: 'A model answers its requests',
    rank: 3,
    sandbox: 'workspace-write',
    terms: { ...ASKS, permissions: ':workspace', approvalsReviewer: 'auto_review' },
  },
  {
    name: 'full-access',
    aliases: ['danger-full-access', 'bypass', 'yolo'],
    about: 'Has no sandbox, and never asks',
    rank: 4,
    bypasses: true,
    sandbox: 'danger-full-access',
    terms: { ...ASKS, permissions: ':danger-full-access', approvalPolicy: 'never' },
  },
];

export function isPlanning(settings: ThreadSettings | undefined): boolean {
  return settings?.collaboration_mode?.mode === 'plan';
}

/** Returns nothing for a user's own profile or policy, which any preset might loosen. */
export function presetIn(settings: ThreadSettings | undefined): Preset | undefined {
  return (
    settings &&
    PRESETS.find(
      ({ sandbox, terms }) =>
        sandbox === sandboxIn(settings) &&
        terms.permissions === (settings.active_permission_profile?.id ?? terms.permissions) &&
        terms.approvalPolicy === settings.approval_policy &&
        terms.approvalsReviewer === (settings.approvals_reviewer ?? 'user'),
    )
  );
}

/**
 * Returns the presets that a thread may enter, and the one that it has. It never enters that of a
 * reviewing model, whose own thread looks like a second session in a terminal that resumes this one.
 */
export function presetsFor(settings: ThreadSettings | undefined): Preset[] {
  const own = presetIn(settings);
  return PRESETS.filter((each) => each === own || each.terms.approvalsReviewer === 'user');
}

export function modeNameIn(settings: ThreadSettings | undefined): string | undefined {
  return (isPlanning(settings) ? PLAN : presetIn(settings))?.name;
}
