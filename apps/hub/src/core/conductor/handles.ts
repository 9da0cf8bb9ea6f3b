import type { DiscoveryService } from '@nestjs/core';
import type { InputOf, Intent, Operation, ResultOf } from '#protocol';
import type { Caller } from '../access/caller.js';

export type Handler<Declared extends Intent = Intent> = (
  caller: Caller,
  input: InputOf<Declared>,
  /** It fires when nobody waits for the result any more. */
  signal: AbortSignal,
) => ResultOf<Declared> | Promise<ResultOf<Declared>>;

/** A method whose parameters or result differ from the declaration's does not compile. */
export type Marker<Method> = <Own extends Method>(
  prototype: object,
  name: string,
  descriptor: TypedPropertyDescriptor<Own>,
) => void;

/** Remembers which method carries out which operation, until the providers exist. */
export class MethodMarks<Declared extends Operation, Method> {
  private readonly marks = new Map<Declared, { prototype: object; name: string }>();

  marker<Own>(operation: Declared): Marker<Own> {
    return (prototype, name) => {
      if (this.marks.has(operation)) throw new Error(`Two methods carry out "${operation.about}"`);
      this.marks.set(operation, { prototype, name });
    };
  }

  /** A marked class that no feature provides stops the start. */
  bind(discovery: DiscoveryService): Map<Declared, Method> {
    const providers = discovery.getProviders().map(({ instance }) => instance as unknown);
    const bound = [...this.marks].map(([operation, { prototype, name }]): [Declared, Method] => {
      const owner = providers.find((each) => each instanceof prototype.constructor) as
        Record<string, Method & (() => void)> | undefined;
      if (!owner) throw new Error(`No feature provides ${prototype.constructor.name}.`);
      return [operation, owner[name]!.bind(owner) as Method];
    });
    return new Map(bound);
  }
}

export const handlerMarks = new MethodMarks<Intent, Handler>();

/** Marks the method that carries an intent out. Its input is valid, and its caller may ask for it. */
export function Handles<Declared extends Intent>(intent: Declared): Marker<Handler<Declared>> {
  return handlerMarks.marker(intent);
}
