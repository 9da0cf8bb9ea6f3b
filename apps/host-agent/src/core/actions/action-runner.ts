import pLimit, { type LimitFunction } from 'p-limit';
import type { ZodType } from 'zod';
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
import type { Performer } from './performer.js';

type Order = CallInput<typeof performCall>;
type SchemasByKind = ReadonlyMap<string, ZodType<Action>>;

interface Registration {
  readonly schema: ZodType<Action>;
  readonly exclusive: boolean;
  readonly performer: Performer;
}

/** Schemas are loaded at the start, so that an order takes its place in line the moment it arrives. */
export async function loadSchemas(
  declarations: readonly ActionDeclaration[],
): Promise<SchemasByKind> {
  const loading = declarations.map(async ({ kind, schema }) => [kind, await schema()] as const);
  return new Map(await Promise.all(loading));
}

/** Carries out each action at most once, however often the hub asks. */
export class ActionRunner {
  private readonly registered = new Map<string, Registration>();
  private readonly underWay = new Map<string, Promise<Outcome>>();
  /** Each session has a queue, because two actions must never share its keyboard. */
  private readonly queues = new Map<string, { limit: LimitFunction; length: number }>();

  constructor(
    private readonly schemas: SchemasByKind,
    private readonly journal: Journal,
    private readonly inventory: Inventory,
    private readonly policy: Pick<Policy, 'assertWritable'>,
  ) {}

  register<Declared extends Action>(
    { kind, exclusive }: ActionDeclaration<Declared>,
    performer: NoInfer<Performer<Declared>>,
  ): void {
    const schema = this.schemas.get(kind);
    if (!schema) throw new Error(`The action ${kind} is missing from libs/features/actions.ts.`);
    if (this.registered.has(kind)) throw new Error(`The action ${kind} has two performers.`);
    this.registered.set(kind, { schema, exclusive, performer });
  }

  assertRegistered(): void {
    for (const kind of this.schemas.keys()) this.registrationOf(kind);
  }

  async plan(asked: Action): Promise<Plan> {
    const { schema, performer } = this.registrationOf(asked.kind);
    const action = schema.parse(asked);
    this.policy.assertWritable();
    return (await performer.plan?.(action)) ?? { notes: [] };
  }

  async perform(order: Order): Promise<Outcome> {
    const { schema, exclusive, performer } = this.registrationOf(order.action.kind);
    const action = schema.parse(order.action);
    const known = this.outcomeOf(order.id);
    if (known) return known;

    const attempt = (): Promise<Outcome> => this.attempt({ ...order, action }, performer);
    const outcome = exclusive ? this.enqueue(action.localId ?? action.kind, attempt) : attempt();
    this.underWay.set(order.id, outcome);
    return outcome.finally(() => this.underWay.delete(order.id));
  }

  async recall({ id, madeAt }: CallInput<typeof recallCall>): Promise<Outcome> {
    const known = this.outcomeOf(id);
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

  private async attempt(
    { id, action, startBy = Infinity }: Order,
    performer: Performer,
  ): Promise<Outcome> {
    let hasBegun = false;
    let outcome: Outcome;
    try {
      this.policy.assertWritable();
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
      if (!(error instanceof Refusal)) log.failure(`Action ${action.kind}`, error);
      outcome = { state: hasBegun ? 'unknown' : 'failed', reason: Refusal.reasonFor(error) };
    }
    if (!hasBegun) return outcome;
    this.journal.finish(id, outcome);
    // The hub must know the session as the action left it when it hears the result.
    if (action.localId) await this.inventory.recheck(action.localId).catch(() => {});
    return outcome;
  }

  /** Gives nothing for an action that is not under way and has never had an effect. */
  private outcomeOf(id: string): Promise<Outcome> | Outcome | undefined {
    if (this.underWay.has(id)) return this.underWay.get(id);
    const entry = this.journal.find(id);
    if (!entry || entry.outcome) return entry?.outcome;
    const recovered = entry.evidence && this.recover(entry.evidence);
    const outcome = recovered ?? { state: 'unknown', reason: phrase('host-stopped-midway') };
    this.journal.finish(id, outcome);
    return outcome;
  }

  private recover(evidence: Evidence): Outcome | undefined {
    return [...this.registered.values()]
      .map(({ performer }) => performer.recover?.(evidence))
      .find(Boolean);
  }
}
