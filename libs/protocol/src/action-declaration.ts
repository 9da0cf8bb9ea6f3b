import type { z } from 'zod';
import type { Action, FileChange, Outcome } from './action.js';
import { LIMITS } from './limits.js';
import type { Step } from './proposal.js';
import type { Phrase } from './session.js';

/** Every surface shows a step from this. Its text and its diffs are never masked or reshaped. */
export interface Preview {
  readonly question: Phrase[];
  readonly text?: string;
  readonly files?: FileChange[];
  /** The step makes no sense without its notes, so they stay on show after it is confirmed. */
  readonly keepsNotes?: true;
}

/** A report of a step opens with `subject`, and closes with `effect` if the step was done. */
export interface Report {
  readonly subject: Phrase;
  readonly effect?: Phrase;
}

/** These are known only when a step is about to start. */
export interface StartingFacts {
  /** The process that has the target session now. */
  readonly worker?: string;
  /** The result of the step that this one follows. */
  readonly earlier?: Pick<Outcome, 'reason' | 'turn' | 'output'>;
  /** The latest turn that a step of this proposal began in the target session. */
  readonly turn?: string;
  /** It says whether another proposal is about the same target, or somebody holds on to that. */
  readonly isWanted?: () => boolean;
}

export type Fingerprint = (
  content: string,
  encoding: 'utf8' | 'base64',
) => { bytes: number; sha256: string };

/**
 * This says all that the core needs to know about one kind of action, and no member has a default.
 * The CLI and the console load every declaration, so none may import zod or a module of Node's.
 */
export interface ActionDeclaration<Declared extends Action = Action> {
  readonly kind: Declared['kind'];
  readonly schema: () => Promise<z.ZodType<Declared>>;
  readonly target: 'session' | 'new-session' | 'host';
  /** An admin counts as the owner of every host. */
  readonly proposer: 'operator' | 'host-owner';
  /**
   * One that waits for `nothing` overtakes the others, and fails unless it starts in time. One that
   * waits for an `idle-session` also waits for its host and for the session's earlier actions.
   */
  readonly waitsFor: 'nothing' | 'host' | 'idle-session';
  /** It must start this soon after the step before it ends. The setting is `queue.wait_minutes`. */
  readonly startWithinMs: (waitSettingMs: number) => number;
  /** The hub waits this long for the host's result before it asks what became of the action. */
  readonly resultWithinMs: number;
  /** A host does one exclusive action at a time in a session, or of a kind that has no session. */
  readonly exclusive: boolean;
  /** If so, nobody is alerted that the worker died. */
  readonly endsWorker: boolean;
  /** If so, the reply that ends the worker's turn is brought to the author's chat. */
  bringsReply(action: Declared, result: Pick<Outcome, 'turn'>): boolean;
  preview(action: Declared, step: Step): Preview;
  report(action: Declared, step: Step & { code: string }): Report;
  /** The audit keeps this for good. */
  audited(action: Declared, fingerprint: Fingerprint): object;
  /** An author who has lost the host is shown this, so it holds no text from there. */
  redacted(action: Declared): Declared;
  /** The host is given this. It may fill in only what the proposal left open. */
  completed(action: Declared, facts: StartingFacts): Declared;
  /** A later step may refer to the first for bulky content, when it is stored or sent to a client. */
  readonly sharing:
    | 'none'
    | {
        pack(action: Declared, first: Declared): Declared;
        unpack(action: Declared, first: Declared): Declared;
      };
}

/** It takes the loader of a module of schemas and the name of one in it, as an intent's result does. */
export function declareAction<Name extends string, Module extends Record<Name, z.ZodType<Action>>>(
  load: () => Promise<Module>,
  name: Name,
  declared: NoInfer<Omit<ActionDeclaration<z.infer<Module[Name]>>, 'schema'>>,
): ActionDeclaration<z.infer<Module[Name]>> {
  return { ...declared, schema: async () => (await load())[name] as never };
}

/** A declaration spreads this if its action starts at once or not at all, and is soon over. */
export const URGENT = {
  waitsFor: 'nothing',
  startWithinMs: () => LIMITS.urgentStartMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
} as const;

/** A declaration spreads this if its action takes its turn among a session's messages. */
export const WHEN_IDLE = {
  waitsFor: 'idle-session',
  startWithinMs: (waitMs: number) => waitMs,
  resultWithinMs: LIMITS.resultMs,
  exclusive: true,
} as const;

const unchanged = <Declared>(action: Declared): Declared => action;

/** A declaration spreads this if its action is stored, shown and carried out just as it was proposed. */
export const VERBATIM = {
  audited: unchanged,
  redacted: unchanged,
  completed: unchanged,
  sharing: 'none',
} as const;
