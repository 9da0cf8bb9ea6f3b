import { phrase, Refusal } from '#phrases';
import {
  performCall,
  recallCall,
  type Action,
  type CallInput,
  type Outcome,
  type Phrase,
} from '#protocol';
import { declarationOf, parseAction, type ActionOf, type KnownAction } from '#registry/actions';
import { exit } from '../../features/control/exit.js';
import { interrupt } from '../../features/control/interrupt.js';
import { planTakeover, takeover } from '../../features/control/takeover.js';
import { answer } from '../../features/requests/answer.js';
import { planRun, run } from '../../features/run/run.js';
import { DELIVERED, isInTranscript, send } from '../../features/send/send.js';
import { log } from '../log.js';
import type { Attempt, Host } from './attempt.js';
import type { Journal } from './journal.js';

type Order = CallInput<typeof performCall>;

const handlers: {
  [Kind in KnownAction['kind']]: {
    perform: (action: ActionOf<Kind>, attempt: Attempt) => Promise<Outcome>;
    plan?: (action: ActionOf<Kind>, host: Host) => Promise<Phrase[]>;
  };
} = {
  send: { perform: send },
  interrupt: { perform: interrupt },
  exit: { perform: exit },
  answer: { perform: answer },
  lease: { perform: (action, attempt) => attempt.leases.grant(action, attempt) },
  takeover: { perform: takeover, plan: planTakeover },
  run: { perform: run, plan: planRun },
  check: { perform: (action, attempt) => attempt.checks.run(action, attempt) },
  'remove-worktree': {
    perform: (action, attempt) => attempt.worktrees.remove(action, attempt),
    plan: (action, host) => host.worktrees.plan(action),
  },
  extension: { perform: async (action, attempt) => attempt.extensions.perform(action, attempt) },
};

/** Carries out each action at most once, however often the hub asks. */
export class Performer {
  private readonly underWay = new Map<string, Promise<Outcome>>();
  /** The end of each session's line of actions: two must never share its keyboard. */
  private readonly lines = new Map<string, Promise<Outcome>>();

  constructor(
    private readonly journal: Journal,
    private readonly host: Host,
  ) {}

  async plan(asked: Action): Promise<Phrase[]> {
    const action = await parseAction(asked);
    this.host.policy.assertWritable();
    return (await handlers[action.kind].plan?.(action as never, this.host)) ?? [];
  }

  async perform(order: Order): Promise<Outcome> {
    const { id } = order;
    const action = await parseAction(order.action);
    const known = this.underWay.get(id) ?? this.recorded(id);
    if (known) return known;

    const line = declarationOf(action).exclusive ? (order.action.localId ?? action.kind) : id;
    const attempt = (): Promise<Outcome> => this.attempt({ ...order, action });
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

  async recall({ id, madeAt }: CallInput<typeof recallCall>): Promise<Outcome> {
    const known = this.underWay.get(id) ?? this.recorded(id);
    if (known) return known;
    return this.journal.covers(madeAt)
      ? { state: 'waiting', reason: phrase('wait-turn') }
      : { state: 'unknown', reason: phrase('journal-lost') };
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  private async attempt({ id, action, startBy = Infinity }: Order): Promise<Outcome> {
    let hasBegun = false;
    let outcome: Outcome;
    try {
      this.host.policy.assertWritable();
      outcome = await handlers[action.kind as KnownAction['kind']].perform(action as never, {
        ...this.host,
        leftovers: () => this.journal.leftovers(action.localId!),
        begin: (evidence) => {
          if (hasBegun) return;
          if (Date.now() > startBy) throw new Refusal('not-started-in-time');
          this.journal.begin(id, evidence);
          hasBegun = true;
        },
        retract: () => {
          this.journal.forget(id);
          hasBegun = false;
        },
      });
    } catch (error) {
      if (!(error instanceof Refusal)) log.failure(`Action ${action.kind}`, error);
      outcome = { state: hasBegun ? 'unknown' : 'failed', reason: Refusal.reasonFor(error) };
    }
    if (hasBegun) this.journal.finish(id, outcome);
    // The hub must know the session as the action left it when it hears the result.
    if (hasBegun && action.localId)
      await this.host.inventory.recheck(action.localId).catch(() => {});
    return outcome;
  }

  private recorded(id: string): Outcome | undefined {
    const entry = this.journal.find(id);
    if (!entry || entry.outcome) return entry?.outcome;
    const outcome: Outcome =
      entry.evidence && isInTranscript(this.host.inventory, entry.evidence)
        ? DELIVERED
        : { state: 'unknown', reason: phrase('host-stopped-midway') };
    this.journal.finish(id, outcome);
    return outcome;
  }
}
