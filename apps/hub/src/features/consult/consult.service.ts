import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { consultCall, consultTextStream, stopConsultCall, type Consult } from '#features/consult';
import { assertWithinLimit, Refusal } from '#phrases';
import { AccessEvents } from '../../core/access/access.events.js';
import { hasRole, reaches, requireRole, type Caller } from '../../core/access/caller.js';
import { People } from '../../core/access/people.repository.js';
import { Audit } from '../../core/audit/audit.service.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { OldIntent } from '../../core/conductor/old-intents.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { log } from '../../core/log.js';

const PER_PERSON = 20;

interface Running extends Consult {
  readonly caller: Caller;
  readonly text: PassThrough;
}

/** A consult changes nothing, so it needs no confirmation; it costs tokens, so it is audited. */
@Injectable()
export class ConsultHandler implements Handles<'ask' | 'stop'>, OnModuleDestroy {
  private readonly running = new Map<string, Running>();

  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly audit: Audit,
    people: People,
    access: AccessEvents,
  ) {
    links.listen(consultTextStream, (host, { id, text }) => {
      const consult = this.running.get(id);
      if (consult?.session.host === host) consult.text.write(text);
    });
    access.on('changed', () => {
      for (const { caller, session, stop } of this.running.values()) {
        const person = people.byId(caller.person.id);
        if (!person || !hasRole(person, 'operator') || !reaches(person, session.host)) stop();
      }
    });
  }

  ask(caller: Caller, { session: reference, question }: OldIntent<'ask'>): Consult {
    requireRole(caller, 'operator');
    assertWithinLimit(question);
    if (!question.trim()) throw new Refusal('question-empty');
    if (this.of(caller).length >= PER_PERSON)
      throw new Refusal('too-many-consults', { limit: PER_PERSON });
    const session = this.targets.readable(caller, reference);
    const { host, localId } = session;
    if (session.lastSeenAt !== undefined) throw new Refusal('host-offline', { host });

    const id = randomUUID();
    const where = { host, session: session.id };
    const text = new PassThrough({ objectMode: true });
    this.audit.record(caller, 'consult.asked', { ...where, question });
    const result = this.links.call(host, consultCall, { id, localId, question });
    void result
      .then(
        (answered) =>
          this.audit.record(caller, 'consult.answered', {
            ...where,
            ...answered,
            model: session.model,
          }),
        (error: Error) =>
          this.audit.record(caller, 'consult.failed', { ...where, result: error.message }),
      )
      .catch((error: unknown) => log.failure('Auditing a consult', error))
      .finally(() => {
        this.running.delete(id);
        text.end();
      });
    // If the host cannot be reached, it has stopped the consult already.
    const stop = (): void => void this.links.call(host, stopConsultCall, { id }).catch(() => {});
    this.running.set(id, { caller, session, text, result, stop });
    return { session, text, result, stop };
  }

  /** Those of this conversation; or, if it has none, all of the person's. */
  async stop(caller: Caller): Promise<number> {
    const own = this.of(caller).filter((consult) => !caller.delegated || consult.caller.delegated);
    const here = own.filter((consult) => consult.caller.via === caller.via);
    const stopped = here.length > 0 ? here : own;
    for (const { stop } of stopped) stop();
    await Promise.allSettled(stopped.map(({ result }) => result));
    return stopped.length;
  }

  onModuleDestroy(): void {
    for (const { stop } of this.running.values()) stop();
  }

  private of({ person }: Caller): Running[] {
    return [...this.running.values()].filter(({ caller }) => caller.person.id === person.id);
  }
}
