import { LineFile, parseLine, stringIn } from '../../shared/jsonl/line-file.js';
import type { Flag } from '../../shared/launching/command-line.js';
import { openRollout } from './rollout-files.js';

export interface ThreadSettings {
  model?: string;
  collaboration_mode?: { mode?: unknown } | null;
  approval_policy?: unknown;
  approvals_reviewer?: unknown;
  active_permission_profile?: { id?: unknown } | null;
  permission_profile?: {
    type?: string;
    network?: string;
    file_system?: { entries?: { access?: string }[] };
  };
  sandbox_policy?: { type?: string; network_access?: boolean };
}

interface SettingsRecord {
  type?: string;
  payload?: ThreadSettings & { type?: string; thread_settings?: ThreadSettings };
}

/** A mode is a sandbox or a permission profile, with the flags that put a thread into it. */
interface Mode {
  readonly name: string;
  readonly args: string[];
}

export const READ_ONLY: Mode = {
  name: 'read-only',
  args: ['--sandbox=read-only', '--ask-for-approval=on-request'],
};

const MODE_FLAG =
  /^(-[as]|--(yolo|dangerously-bypass-approvals-and-sandbox|full-auto|approve-for-me|sandbox|ask-for-approval))$/;
const MODE_SETTING =
  /^(-c|--config)[ =]\s*(sandbox_mode|approval_policy|approvals_reviewer|default_permissions|sandbox_workspace_write\.network_access)\s*=/;

export function setsMode({ name, words }: Flag): boolean {
  return MODE_FLAG.test(name) || MODE_SETTING.test(words.join(' '));
}

export function recordedMode(rollout: string): Mode | undefined {
  const settings = recordedSettings(rollout);
  return settings && modeIn(settings);
}

/** Codex records its settings at each turn and at each switch, so this reads one turn at most. */
export function recordedSettings(rollout: string): ThreadSettings | undefined {
  const latest = (file: LineFile): ThreadSettings | undefined => {
    for (const line of file.backward()) {
      if (!line.bytes?.includes('"approval_policy"')) continue;
      const { type, payload } = parseLine<SettingsRecord>(line) ?? {};
      const settings = type === 'turn_context' ? payload : payload?.thread_settings;
      if (settings) return settings;
    }
    return undefined;
  };
  return LineFile.read(rollout, latest, openRollout);
}

function modeIn(settings: ThreadSettings): Mode {
  const { approval_policy: approval, permission_profile, sandbox_policy } = settings;
  const profile = stringIn(settings.active_permission_profile?.id);
  // Codex restores a named profile by itself, and a flag would replace it with a looser likeness.
  if (profile && profile !== ':read-only') return { name: profile.replace(/^:/, ''), args: [] };

  const sandbox = sandboxIn(settings);
  const hasNetwork = permission_profile?.network === 'enabled' || !!sandbox_policy?.network_access;
  const reviewer = stringIn(settings.approvals_reviewer);
  return {
    name: sandbox,
    args: [
      `--sandbox=${sandbox}`,
      ...(approval === 'never' || approval === 'on-request'
        ? [`--ask-for-approval=${approval}`]
        : []),
      ...(reviewer ? [`--config=approvals_reviewer="${reviewer}"`] : []),
      ...(sandbox === 'workspace-write'
        ? [`--config=sandbox_workspace_write.network_access=${hasNetwork}`]
        : []),
    ],
  };
}

/** Whatever is not understood is read-only. */
export function sandboxIn({
  permission_profile: profile,
  sandbox_policy: policy,
}: ThreadSettings): string {
  if (profile?.type === 'disabled' || policy?.type === 'danger-full-access')
    return 'danger-full-access';
  const canWrite = profile?.file_system?.entries?.some(({ access }) => access === 'write');
  return canWrite || policy?.type === 'workspace-write' ? 'workspace-write' : 'read-only';
}
