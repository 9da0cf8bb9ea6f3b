import { z } from 'zod';
import { HostProfile } from './access.js';
import { Action, Outcome } from './action.js';
import type { Push } from './chat.js';
import { ConsultResult } from './consult.js';
import { MessagePage, MessageSlice, PageQuery } from './message.js';
import type { WorkerRequest } from './request.js';
import { PaneScreen } from './screen.js';
import { LocalSession, Phrase, type Session } from './session.js';

/** Every acknowledgement, in either direction. */
export type Answer<Value> = { ok: true; value: Value } | { ok: false; reason: Phrase };
export type Ack<Value> = (answer: Answer<Value>) => void;

/** What the hub may ask of a host. Each side validates what it receives. */
export const hostCalls = {
  'transcript.page': {
    input: PageQuery.extend({ localId: z.string() }),
    result: MessagePage,
  },
  'transcript.slice': {
    input: z.object({
      localId: z.string(),
      message: z.string(),
      from: z.int().min(0),
      chars: z.int().min(1),
    }),
    result: MessageSlice,
  },
  screen: { input: z.object({ localId: z.string() }), result: PaneScreen },
  /** The answer comes meanwhile, in `consult.text` reports. */
  'consult.run': {
    input: z.object({ id: z.string(), localId: z.string(), question: z.string() }),
    result: ConsultResult,
  },
  'consult.stop': { input: z.object({ id: z.string() }), result: z.null() },
  /** Checks an action without doing anything, and gives what its proposal should mention. */
  'action.plan': { input: z.object({ action: Action }), result: z.array(Phrase) },
  /** The host's own time, in which `startBy` is given, since the two clocks may differ. */
  clock: { input: z.object({}), result: z.number() },
  'action.perform': {
    input: z.object({ id: z.string(), action: Action, startBy: z.number().optional() }),
    result: Outcome,
  },
  /** What became of an action whose answer was lost. This never starts it. */
  'action.recall': { input: z.object({ id: z.string() }), result: Outcome },
};
export type HostCall = keyof typeof hostCalls;
export type HostCallInput<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['input']>;
export type HostCallResult<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['result']>;

/** What a host tells the hub. */
export const hostReports = {
  /** Opens a full resync, with every live session. */
  hello: HostProfile.extend({ live: z.array(LocalSession) }),
  sessions: z.object({ changed: z.array(LocalSession), removed: z.array(z.string()) }),
  /** Closes the resync: whatever was not reported since `hello` is gone. */
  synced: z.object({}),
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
      /** Starts `sessions`, `requests` and `alert` events for every host that the person may see. */
      'sessions.subscribe': (input: object, ack: Ack<Session[]>) => void;
      /** Starts `messages` events for one session, in place of any other. */
      'transcript.follow': (input: { session: string; after?: string }, ack: Ack<Session>) => void;
      /** Starts `notice` events for one of the person's conversations. */
      'notices.subscribe': (input: { conversation: string }, ack: Ack<null>) => void;
    };
    fromHub: {
      sessions: (update: { changed: Session[]; removed: string[] }) => void;
      /** Every open request that the person may see, whenever that changes. */
      requests: (open: WorkerRequest[]) => void;
      /** News of a session that the person may see, as it happens. It is not kept. */
      alert: (alert: { host: string; session?: string; phrase: Phrase }) => void;
      messages: (update: MessagePage & { session: string }) => void;
      /** Stays in the outbox until it is acknowledged. */
      notice: (notice: { text: string }, ack: () => void) => void;
    };
  };
}
export type Namespace = keyof SocketEvents;
