import type { Changes, ChangesQuery } from '#features/changes';
import type { Consult } from '#features/consult';
import type { Digest } from '#features/digest';
import type {
  ExtensionFilter,
  ExtensionInventory,
  ExtensionName,
  ExtensionVerb,
} from '#features/extensions';
import { Preset } from '#features/presets';
import type { Schedule, ScheduleRun } from '#features/schedules';
import type { Findings, SearchQuery } from '#features/search';
import type { UsageDimension, UsageQuery, UsageReport } from '#features/usage';
import type { Worktrees } from '#features/worktrees';
import type {
  MessagePage,
  MessageSlice,
  PageQuery,
  PaneScreen,
  Proposal,
  Session,
  Status,
  WorkerRequest,
} from '#protocol';

export interface SessionFilter {
  /** Adds hidden sessions, headless runs, and ended sessions of any age. */
  all?: boolean;
  mine?: boolean;
  owner?: string;
  host?: string;
  agent?: string;
  status?: Status;
  project?: string;
}

export interface Listing {
  sessions: Session[];
  /** The row number of the first session. */
  firstRow: number;
  /** How many more match. */
  remaining: number;
  current?: string;
}

/** What a conversation is told about. */
export interface Watching {
  all: boolean;
  owned: boolean;
  /** Hosts and sessions. */
  named: string[];
}

/** The host and the directory default to the current session's. */
export interface NewSession {
  host?: string;
  /** A path, a workspace's name, or the project of a session on that host. */
  directory?: string;
  prompt?: string;
  name?: string;
  agent?: string;
  model?: string;
  /** Fills in what is not given. The prompt is added to its own. */
  preset?: string;
  worktree?: string;
  check?: string;
}

/** Any way of naming a session. Without one, the conversation's current session is meant. */
interface Targeted {
  session?: string;
}

/**
 * Everything that a person can ask for, on any surface, with what it gives back. None of these
 * changes a worker: a write only gives a proposal.
 */
export interface Intents {
  list: {
    input: { filter: SessionFilter; limit?: number; continued?: boolean };
    result: Listing;
  };
  use: { input: { session: string }; result: Session };
  status: { input: Targeted; result: Session };
  read: { input: Targeted & PageQuery; result: { session: Session; page: MessagePage } };
  /** A stretch of one message; the latest reply unless an id is given. */
  excerpt: {
    input: Targeted & { message?: string; subagent?: string; from?: number; chars?: number };
    result: { session: Session; message?: string; slice?: MessageSlice };
  };
  search: { input: SearchQuery; result: Findings };
  changes: { input: Targeted & ChangesQuery; result: { session: Session; changes: Changes } };
  /** `by` only chooses what a chat shows: the report has every dimension. */
  usage: { input: UsageQuery & { by?: UsageDimension }; result: UsageReport };
  digest: { input: { ms?: number }; result: Digest };
  /** Nothing is fetched until the Markdown is read. */
  export: { input: Targeted; result: { session: Session; markdown: AsyncIterable<string> } };
  pending: { input: object; result: Proposal[] };
  /** All that are open, or the one with this code. */
  requests: { input: { code?: string }; result: WorkerRequest[] };
  screen: { input: Targeted; result: { session: Session; screen: PaneScreen } };
  ask: { input: Targeted & { question: string }; result: Consult };
  /** Stops the person's running consults, and gives their number. */
  stop: { input: object; result: number };
  /** Changes only how agentmesh lists a session. An empty name gives it back the agent's. */
  mark: {
    input: Targeted & { name?: string; pinned?: boolean; hidden?: boolean };
    result: Session;
  };
  /** With no scope, turning it on follows the person's own hosts, and turning it off ends all. */
  watch: { input: Targeted & { on: boolean; all?: boolean; host?: string }; result: Watching };
  mute: { input: { ms: number }; result: Watching };
  send: {
    input: {
      sessions: string[];
      text: string;
      interrupt?: boolean;
      force?: boolean;
      check?: string;
    };
    result: Proposal;
  };
  interrupt: { input: Targeted; result: Proposal };
  exit: { input: Targeted; result: Proposal };
  takeover: { input: Targeted & { force?: boolean }; result: Proposal };
  lease: { input: Targeted & { minutes?: number }; result: Proposal };
  run: { input: NewSession; result: Proposal };
  /** Offers again to send a failed check's output to its worker. */
  fix: { input: { code: string }; result: Proposal };

  /** `when` is a cron expression, or words such as "every weekday at 9". */
  schedule: {
    input: { when: string; timeZone?: string; action: OldIntent<'send' | 'run'> };
    result: Proposal;
  };
  schedules: { input: object; result: Schedule[] };
  scheduleHistory: { input: { code: string }; result: ScheduleRun[] };
  /** These only take authority away, and so need no confirmation. */
  stopSchedule: { input: { code: string; how: 'pause' | 'remove' }; result: Schedule };
  startSchedule: { input: { code: string; how: 'resume' | 'run' }; result: Proposal };

  presets: { input: object; result: Preset[] };
  addPreset: { input: Omit<Preset, 'author'>; result: Preset };
  removePreset: { input: { name: string }; result: Preset };

  worktrees: { input: { host?: string }; result: Worktrees };
  /** The one with this name or path; or, with none, all that can go. */
  removeWorktrees: { input: { host?: string; name?: string }; result: Proposal };
  /** `skip` is for a chat, which shows a few at a time. */
  extensions: { input: { filter: ExtensionFilter; skip?: number }; result: ExtensionInventory };
  /** For a copy, `host` has the original, and `to` are the targets. */
  changeExtension: {
    input: {
      verb: ExtensionVerb;
      host: string;
      extension: ExtensionName;
      to?: string[];
      keep?: string[];
    };
    result: Proposal;
  };
}

export type IntentKind = keyof Intents;
export type OldIntent<Kind extends IntentKind = IntentKind> = {
  [K in Kind]: { kind: K } & Intents[K]['input'];
}[Kind];
export type IntentResult<Kind extends IntentKind> = Intents[Kind]['result'];
