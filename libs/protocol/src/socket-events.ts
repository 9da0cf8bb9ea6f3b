import { z } from 'zod';
import { HostMode } from './access.js';
import { Action, Outcome } from './action.js';
import { MessagePage, MessageSlice, PageQuery } from './message.js';
import { LocalSession, type Phrase, type Session } from './session.js';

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
  'action.perform': { input: z.object({ id: z.string(), action: Action }), result: Outcome },
  /** What became of an action whose answer was lost. This never starts it. */
  'action.recall': { input: z.object({ id: z.string() }), result: Outcome },
};
export type HostCall = keyof typeof hostCalls;
export type HostCallInput<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['input']>;
export type HostCallResult<Call extends HostCall> = z.infer<(typeof hostCalls)[Call]['result']>;

/** What a host tells the hub. */
export const hostReports = {
  /** Opens a full resync, with every live session. */
  hello: z.object({ version: z.string().max(40), mode: HostMode, live: z.array(LocalSession) }),
  sessions: z.object({ changed: z.array(LocalSession), removed: z.array(z.string()) }),
  /** Closes the resync: whatever was not reported since `hello` is gone. */
  synced: z.object({}),
};
export type HostReport<Name extends keyof typeof hostReports> = z.infer<(typeof hostReports)[Name]>;

export interface SocketEvents {
  '/hosts': {
    toHub: { [Name in keyof typeof hostReports]: (report: HostReport<Name>) => void };
    fromHub: {
      [Call in HostCall]: (input: HostCallInput<Call>, ack: Ack<HostCallResult<Call>>) => void;
    } & { dismissed: (reason: Phrase) => void };
  };
  '/clients': {
    toHub: {
      /** Starts `sessions` events for every host that the person may see. */
      'sessions.subscribe': (input: object, ack: Ack<Session[]>) => void;
      /** Starts `messages` events for one session, in place of any other. */
      'transcript.follow': (input: { session: string; after?: string }, ack: Ack<Session>) => void;
      /** Starts `notice` events for one of the person's conversations. */
      'notices.subscribe': (input: { conversation: string }, ack: Ack<null>) => void;
    };
    fromHub: {
      sessions: (update: { changed: Session[]; removed: string[] }) => void;
      messages: (update: MessagePage & { session: string }) => void;
      /** Stays in the outbox until it is acknowledged. */
      notice: (notice: { text: string }, ack: () => void) => void;
    };
  };
}
export type Namespace = keyof SocketEvents;
