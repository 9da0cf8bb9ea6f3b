import type { Caller } from '../access/caller.js';
import type { IntentKind, IntentResult, OldIntent } from './old-intents.js';

/** A class that carries out these intents, each in a method of the same name. */
export type Handles<Kinds extends IntentKind> = {
  [Kind in Kinds]: (
    caller: Caller,
    intent: OldIntent<Kind>,
  ) => IntentResult<Kind> | Promise<IntentResult<Kind>>;
};
