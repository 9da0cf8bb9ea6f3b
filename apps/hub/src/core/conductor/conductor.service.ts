import { Injectable } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { Refusal } from '#phrases';
import type { InputOf, Intent, ResultOf } from '#protocol';
import { hasRole, requireInPerson, type Caller } from '../access/caller.js';
import { handlerMarks, type Handler } from './handles.js';
import { assertShortEnough, validated } from './validation.js';

/** The one way in for every surface, and the one place where an intent is validated and authorised. */
@Injectable()
export class Conductor {
  private bound?: Map<Intent, Handler>;

  constructor(private readonly discovery: DiscoveryService) {}

  /** The features are made after the core, so their handlers are found on first use. */
  get handlers(): ReadonlyMap<Intent, Handler> {
    return (this.bound ??= handlerMarks.bind(this.discovery));
  }

  async carryOut<Declared extends Intent>(
    caller: Caller,
    intent: Declared,
    given: InputOf<Declared>,
    signal = new AbortController().signal,
  ): Promise<ResultOf<Declared>> {
    if (caller.chat) assertShortEnough(intent.input, given);
    const input = validated(intent.input, given);
    authorise(caller, intent, input);
    return (await this.handlers.get(intent)!(caller, input, signal)) as ResultOf<Declared>;
  }
}

function authorise(caller: Caller, intent: Intent, input: InputOf<Intent>): void {
  if (intent.effect === 'immediate' || intent.inPerson) requireInPerson(caller);
  const { person } = caller;
  const needed = intent.roleFor(input, person.name);
  if (!hasRole(person, needed)) throw new Refusal('role-too-low', { role: person.role, needed });
}
