import { Plan, type Action, type Outcome } from '#protocol';
import type { Evidence } from './journal.js';

/** A performer tells the journal through this when its action starts to have effects. */
export interface Attempt {
  /** Call this just before the first effect. An error before it is a failure; after it, `unknown`. */
  begin(evidence?: Evidence): void;
  /** Undoes `begin`, on the agent's own word that nothing had an effect. The action may be tried again. */
  retract(): void;
}

/** The agent has queued the action. The keyboard is free again, and `ending` is how it ends. */
export interface Queued {
  readonly state: 'queued';
  readonly reason: Outcome['reason'];
  readonly ending: Promise<Outcome>;
}

/** A feature registers one of these for each action that it declares. */
export interface Performer<Declared extends Action = Action> {
  /** Gives the notes for the proposal, and refuses what would fail. It changes nothing. */
  plan?(action: Declared): Promise<Plan>;
  perform(action: Declared, attempt: Attempt): Outcome | Promise<Outcome | Queued>;
  /**
   * Settles an action that a crash cut short, if the evidence proves its result or that the agent
   * has queued it. The journal does not keep an action's kind, so this may be shown another performer's evidence.
   */
  recover?(evidence: Evidence): Outcome | Queued | undefined;
}
