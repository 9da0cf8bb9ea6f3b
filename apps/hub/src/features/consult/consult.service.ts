import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import {
  askSession,
  consultCall,
  ConsultPart,
  ConsultResult,
  consultTextStream,
  stopConsultCall,
  stopConsults,
} from '#features/consult';
import { assertWithinLimit, Refusal } from '#phrases';
import { Session, type InputOf } from '#protocol';
import { labelOf } from '#wording';
import { AccessEvents } from '../../core/access/access.events.js';
import { hasRole, reaches, type Caller } from '../../core/access/caller.js';
import { People } from '../../core/access/people.repository.js';
import { Audit } from '../../core/audit/audit.repository.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { log } from '../../core/log.js';

const PER_PERSON = 20;

interface Running {
  readonly caller: Caller;
  readonly session: Session;
  /** It simply ends if the consult fails, and `result` says why. */
  readonly text: PassThrough;
  readonly result: Promise<ConsultResult>;
  readonly stop: () => void;
}

/** A consult changes nothing, so it needs no confirmation; it costs tokens, so it is audited. */
@Injectable()
export class ConsultService implements OnModuleDestroy {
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

  @Handles(askSession)
  ask(
    caller: Caller,
    { session: reference, question }: InputOf<typeof askSession>,
    signal: AbortSignal,
  ): AsyncIterable<ConsultPart> {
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
    signal.addEventListener('abort', stop);
    return partsOf({ session, text, result });
  }

  /** Those of this conversation; or, if it has none, all of the person's. */
  @Handles(stopConsults)
  async stop(caller: Caller): Promise<{ stopped: number }> {
    const own = this.of(caller).filter((consult) => !caller.delegated || consult.caller.delegated);
    const here = own.filter((consult) => consult.caller.via === caller.via);
    const stopped = here.length > 0 ? here : own;
    for (const { stop } of stopped) stop();
    await Promise.allSettled(stopped.map(({ result }) => result));
    return { stopped: stopped.length };
  }

  onModuleDestroy(): void {
    for (const { stop } of this.running.values()) stop();
  }

  private of({ person }: Caller): Running[] {
    return [...this.running.values()].filter(({ caller }) => caller.person.id === person.id);
  }
}

async function* partsOf({
  session,
  text,
  result,
}: Omit<Running, 'caller' | 'stop'>): AsyncGenerator<ConsultPart> {
  yield { session: session.id, label: labelOf(session) };
  for await (const piece of text) yield { text: piece as string };
  yield await result;
}
