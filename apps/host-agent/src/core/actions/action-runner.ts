import { setTimeout as delay } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { phrase, Refusal } from '#phrases';
import {
  Plan,
  type Action,
  type ActionDeclaration,
  type CallInput,
  type Outcome,
  type performCall,
  type recallCall,
} from '#protocol';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';
import type { Inventory } from '../sessions/inventory.js';
import type { Evidence, Journal } from './journal.js';
import type { Performer, Queued } from './performer.js';

type Order = CallInput<typeof performCall>;

/** A recall of a queued action is answered after this long at the latest, and is then repeated. */
const QUEUED_RECALL_MS = 30_000;

interface Registration {
  readonly declaration: ActionDeclaration;
  readonly performer: Performer;
}

/** Carries out each action at most once, however often the hub asks. */
export class ActionRunner {
  private readonly registered = new Map<string, Registration>();
  private readonly underWay = new Map<string, Promise<Outcome>>();
  private readonly queued = new Map<string, Queued>();
  /** Each session has a queue, because two actions must never share its keyboard. */
  private readonly queues = new Map<string, { limit: LimitFunction; length: number }>();

  constructor(
    private readonly journal: Journal,
    private readonly inventory: Inventory,
    private readonly policy: Pick<Policy, 'assertWritable' | 'assertPermits'>,
  ) {}

  register<Declared extends Action>(
    declaration: ActionDeclaration<Declared>,
    performer: NoInfer<Performer<Declared>>,
  ): void {
    const { kind } = declaration;
    if (this.registered.has(kind)) throw new Error(`The action ${kind} has two performers.`);
    this.registered.set(kind, { declaration, performer });
  }

  assertRegistered(declarations: readonly ActionDeclaration[]): void {
    for (const { kind } of declarations) this.registrationOf(kind);
  }

  async plan(asked: Action): Promise<Plan> {
    const { declaration, performer } = this.registrationOf(asked.kind);
    const action = (await declaration.schema()).parse(asked);
    this.policy.assertWritable();
    return (await performer.plan?.(action)) ?? { notes: [] };
  }

  /** Nothing is awaited here, so that an order takes its place in line the moment it arrives. */
  async perform(order: Order): Promise<Outcome> {
    const { kind, localId = kind } = order.action;
    const { exclusive } = this.registrationOf(kind).declaration;
    const known = this.outcomeOf(order.id);
    if (known) return known;

    const attempt = (): Promise<Outcome> => this.attempt(order);
    const outcome = exclusive ? this.enqueue(localId, attempt) : attempt();
    this.underWay.set(order.id, outcome);
    return outcome.finally(() => this.underWay.delete(order.id));
  }

  async recall({ id, madeAt, isQueued }: CallInput<typeof recallCall>): Promise<Outcome> {
    const known = this.outcomeOf(id, isQueued ? QUEUED_RECALL_MS : 0);
    if (known) return known;
    return this.journal.covers(madeAt)
      ? { state: 'waiting', reason: phrase('wait-turn') }
      : { state: 'unknown', reason: phrase('journal-lost') };
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.underWay.values());
  }

  private registrationOf(kind: string): Registration {
    const registration = this.registered.get(kind);
    if (!registration) throw new Error(`The action ${kind} has no performer.`);
    return registration;
  }

  private enqueue(key: string, attempt: () => Promise<Outcome>): Promise<Outcome> {
    const queue = this.queues.get(key) ?? { limit: pLimit(1), length: 0 };
    this.queues.set(key, queue);
    queue.length++;
    return queue.limit(attempt).finally(() => {
      if (--queue.length === 0) this.queues.delete(key);
    });
  }

  private async attempt({ id, action: asked, startBy = Infinity, grant }: Order): Promise<Outcome> {
    const { declaration, performer } = this.registrationOf(asked.kind);
    const action = (await declaration.schema()).parse(asked);
    let hasBegun = false;
    let outcome: Outcome | Queued;
    try {
      this.policy.assertPermits(grant);
      outcome = await performer.perform(action, {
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
      outcome = outcomeOfError(`Action ${action.kind}`, error, hasBegun);
    }
    if ('ending' in outcome) return this.follow(id, action.localId, outcome);
    return hasBegun ? this.finish(id, action.localId, outcome) : outcome;
  }

  private follow(id: string, localId: string | undefined, queued: Queued): Outcome {
    const ending = queued.ending
      .catch((error: unknown) => outcomeOfError('The end of a queued action', error, true))
      .then((last) => this.finish(id, localId, last))
      .finally(() => this.queued.delete(id));
    ending.catch((error: unknown) => log.failure('The end of a queued action', error));
    this.queued.set(id, { ...queued, ending });
    return { state: 'queued', reason: queued.reason };
  }

  private async finish(
    id: string,
    localId: string | undefined,
    outcome: Outcome,
  ): Promise<Outcome> {
    this.journal.finish(id, outcome);
    // The hub must know the session as the action left it when it hears the result.
    if (localId) await this.inventory.recheck(localId).catch(() => {});
    return outcome;
  }

  /** Gives nothing for an action that is not under way and has never had an effect. */
  private outcomeOf(id: string, waitMs = 0): Promise<Outcome> | Outcome | undefined {
    if (this.underWay.has(id)) return this.underWay.get(id);
    if (this.queued.has(id)) {
      const { ending, ...soFar } = this.queued.get(id)!;
      return Promise.race([ending, delay(waitMs, soFar, { ref: false })]);
    }
    const entry = this.journal.find(id);
    if (!entry || entry.outcome) return entry?.outcome;
    const recovered = entry.evidence && this.recover(entry.evidence);
    if (recovered && 'ending' in recovered)
      return this.follow(id, entry.evidence!.localId, recovered);
    const outcome = recovered ?? { state: 'unknown', reason: phrase('host-stopped-midway') };
    this.journal.finish(id, outcome);
    return outcome;
  }

  private recover(evidence: Evidence): Outcome | Queued | undefined {
    return [...this.registered.values()]
      .map(({ performer }) => performer.recover?.(evidence))
      .find(Boolean);
  }
}

function outcomeOfError(what: string, error: unknown, hasBegun: boolean): Outcome {
  if (!(error instanceof Refusal)) log.failure(what, error);
  return { state: hasBegun ? 'unknown' : 'failed', reason: Refusal.reasonFor(error) };
}
