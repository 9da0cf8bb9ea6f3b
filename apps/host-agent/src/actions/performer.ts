import type { Action, ActionOf, Outcome } from '#protocol';
import { phrase, Refusal } from '#text';
import type { Inventory } from '../inventory.js';
import { log } from '../log.js';
import type { Policy } from '../policy.js';
import type { ActionHandler } from './attempt.js';
import type { Journal } from './journal.js';
import { DELIVERED, isInTranscript, send } from './send.js';

const handlers: { [Kind in Action['kind']]: ActionHandler<ActionOf<Kind>> } = { send };

/** Carries out each action at most once, however often the hub asks. */
export class Performer {
  private readonly underWay = new Map<string, Promise<Outcome>>();
  /** The end of each session's line of actions: two must never share its keyboard. */
  private readonly lines = new Map<string, Promise<Outcome>>();

  constructor(
    private readonly journal: Journal,
    private readonly inventory: Inventory,
    private readonly policy: Policy,
  ) {}

  async perform(id: string, action: Action): Promise<Outcome> {
    const known = this.underWay.get(id) ?? this.recorded(id);
    if (known) return known;

    const line = action.localId;
    const attempt = (): Promise<Outcome> => this.attempt(id, action);
    const outcome = this.lines.get(line)?.then(attempt, attempt) ?? attempt();
    this.underWay.set(id, outcome);
    this.lines.set(line, outcome);
    try {
      return await outcome;
    } finally {
      this.underWay.delete(id);
      if (this.lines.get(line) === outcome) this.lines.delete(line);
    }
  }

  async recall(id: string): Promise<Outcome> {
    const known = this.underWay.get(id) ?? this.recorded(id);
    return known ?? { state: 'waiting', reason: phrase('wait-turn') };
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  private async attempt(id: string, action: Action): Promise<Outcome> {
    let hasBegun = false;
    let outcome: Outcome;
    try {
      this.policy.assertWritable();
      outcome = await handlers[action.kind](action as never, {
        inventory: this.inventory,
        policy: this.policy,
        begin: (evidence) => {
          this.journal.begin(id, evidence);
          hasBegun = true;
        },
      });
    } catch (error) {
      if (!(error instanceof Refusal)) log.failure(`Action ${action.kind}`, error);
      outcome = { state: hasBegun ? 'unknown' : 'failed', reason: Refusal.reasonFor(error) };
    }
    if (hasBegun) this.journal.finish(id, outcome);
    return outcome;
  }

  private recorded(id: string): Outcome | undefined {
    const entry = this.journal.find(id);
    if (!entry || entry.outcome) return entry?.outcome;
    const outcome: Outcome =
      entry.evidence && isInTranscript(this.inventory, entry.evidence)
        ? DELIVERED
        : { state: 'unknown', reason: phrase('host-stopped-midway') };
    this.journal.finish(id, outcome);
    return outcome;
  }
}
