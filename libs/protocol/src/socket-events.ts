import { z } from 'zod';
import { HostProfile, type HostInfo } from './access.js';
import { Action, Outcome } from './action.js';
import { LocalAgent } from './agents.js';
import { Changes, ChangesQuery } from './changes.js';
import type { Push } from './chat.js';
import { ConsultResult } from './consult.js';
import { extensionCalls } from './extensions.js';
import { MessagePage, MessageSlice, PageQuery } from './message.js';
import type { Proposal } from './proposal.js';
import type { WorkerRequest } from './request.js';
import { Frame, PaneScreen } from './screen.js';
import { Coverage, LocalHit } from './search.js';
import { LocalSession, Phrase, type Session } from './session.js';
import { LocalContext, LocalSpending, Span } from './usage.js';
import { LocalWorktree } from './work.js';

/** Every acknowledgement, in either direction. */
export type Answer<Value> = { ok: true; value: Value } | { ok: false; reason: Phrase };
export type Ack<Value> = (answer: Answer<Value>) => void;

/** What the hub may ask of a host. Each side validates what it receives. */
export const hostCalls = {
  ...extensionCalls,
  'transcript.page': {
    input: PageQuery.extend({ localId: z.string() }),
    result: MessagePage,
  },
  'transcript.slice': {
    input: z.object({
      localId: z.string(),
      message: z.string(),
      subagent: z.string().optional(),
      from: z.int().min(0),
      chars: z.int().min(1),
    }),
    result: MessageSlice,
  },
  search: {
    input: z.object({ text: z.string(), limit: z.int().min(1) }),
    result: Coverage.extend({ hits: z.array(LocalHit) }),
  },
  usage: {
    input: z.object({ spans: z.array(Span), live: z.array(z.string()) }),
    result: Coverage.extend({ spending: z.array(LocalSpending), contexts: z.array(LocalContext) }),
  },
  changes: { input: ChangesQuery.extend({ localId: z.string() }), result: Changes },
  agents: { input: z.object({}), result: z.array(LocalAgent) },
  /** Refuses unless that directory has a check of this name. */
  'check.find': { input: z.object({ cwd: z.string(), name: z.string() }), result: z.null() },
  worktrees: { input: z.object({}), result: z.array(LocalWorktree) },
  screen: { input: z.object({ localId: z.string() }), result: PaneScreen },
  /** Frames then come in `terminal.frame` reports, until it is closed or the worker ends. */
  'terminal.open': { input: z.object({ localId: z.string() }), result: z.null() },
  'terminal.close': { input: z.object({ localId: z.string() }), result: z.null() },
  'terminal.type': { input: z.object({ lease: z.string(), keys: z.string() }), result: z.null() },
  'terminal.release': { input: z.object({ lease: z.string() }), result: z.null() },
  /** The answer comes meanwhile, in `consult.text` reports. */
  'consult.run': {
    input: z.object({ id: z.string(), localId: z.string(), question: z.string() }),
    result: ConsultResult,
  },
  'consult.stop': { input: z.object({ id: z.string() }), result: z.null() },
  /** Checks an action without doing anything, and gives what its proposal should mention. */
  'action.plan': { input: z.object({ action: Action }), result: z.array(Phrase) },
  /** The host keeps this count on its disk, and gives it when it next connects. */
  'generation.keep': { input: z.object({ generation: z.int() }), result: z.null() },
  /** The host's own time, in which `startBy` is given, since the two clocks may differ. */
  clock: { input: z.object({}), result: z.number() },
  'action.perform': {
    input: z.object({ id: z.string(), action: Action, startBy: z.number().optional() }),
    result: Outcome,
  },
  /** What became of an action whose answer was lost. `madeAt` is in the host's time. This never starts it. */
  'action.recall': { input: z.object({ id: z.string(), madeAt: z.number() }), result: Outcome },
};
export type HostCall = keyof typeof hostCalls;
export type HostCallInput<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['input']>;
export type HostCallResult<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['result']>;

/** What a host tells the hub. */
export const hostReports = {
  /** Opens a full resync, with every live session. */
  hello: HostProfile.extend({ clock: z.number(), live: z.array(LocalSession) }),
  sessions: z.object({ changed: z.array(LocalSession), removed: z.array(z.string()) }),
  /** Closes the resync: whatever was not reported since `hello` is gone. */
  synced: z.object({}),
  /** Without a frame, the mirror has ended. */
  'terminal.frame': z.object({ localId: z.string(), frame: Frame.optional() }),
  'consult.text': z.object({ id: z.string(), text: z.string() }),
};
export type HostReport<Name extends keyof typeof hostReports> = z.infer<(typeof hostReports)[Name]>;

export interface SocketEvents {
  '/hosts': {
    toHub: { [Name in keyof typeof hostReports]: (report: HostReport<Name>) => void };
    fromHub: {
      [Call in HostCall]: (input: HostCallInput<Call>, ack: Ack<HostCallResult<Call>>) => void;
    } & { dismissed: (reason: Phrase) => void };
  };
  '/relays': { toHub: object; fromHub: { push: (push: Push, ack: Ack<null>) => void } };
  '/clients': {
    toHub: {
      /** Gives the person's usual list, or all that ran within `days`, and starts the fleet's events. */
      'sessions.subscribe': (input: { days?: number }, ack: Ack<Session[]>) => void;
      /** Starts `messages` events for one session, in place of any other. */
      'transcript.follow': (input: { session: string; after?: string }, ack: Ack<Session>) => void;
      'transcript.unfollow': (input: object, ack: Ack<null>) => void;
      /** Starts `frame` events for one session's pane, in place of any other; or, with none, stops them. */
      'terminal.watch': (input: { session?: string }, ack: Ack<null>) => void;
      /** `lease` is from a confirmed proposal's action. */
      'terminal.type': (input: { lease: string; keys: string }, ack: Ack<null>) => void;
      /** Starts `notice` events for one of the person's conversations. */
      'notices.subscribe': (input: { conversation: string }, ack: Ack<null>) => void;
    };
    fromHub: {
      sessions: (update: { changed: Session[]; removed: string[] }) => void;
      /** Every open request that the person may see, whenever that changes. */
      requests: (open: WorkerRequest[]) => void;
      /** News of a session that the person may see, as it happens. It is not kept. */
      alert: (alert: { host: string; session?: string; phrase: Phrase }) => void;
      hosts: (hosts: HostInfo[]) => void;
      /** The person's unsettled proposals, on subscribing. */
      proposals: (open: Proposal[]) => void;
      /** One of the person's own proposals changed. */
      proposal: (proposal: Proposal) => void;
      /** Something was said in one of the person's conversations. */
      conversation: (key: string) => void;
      /** The person's role or hosts may have changed, so it is time to subscribe again. */
      access: () => void;
      /** Without a frame, the mirror has ended. */
      frame: (update: { session: string; frame?: Frame }) => void;
      /** `after` is the cursor that these follow. */
      messages: (update: MessagePage & { session: string; after?: string }) => void;
      /** The followed transcript cannot be read. The hub keeps trying, and `messages` ends this. */
      'transcript.failed': (failure: { session: string; reason: Phrase }) => void;
      /** Stays in the outbox until it is acknowledged. */
      notice: (notice: { text: string }, ack: () => void) => void;
    };
  };
}
export type Namespace = keyof SocketEvents;
