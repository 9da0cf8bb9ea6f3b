import type { Intent, IntentKind, IntentResult } from '#protocol';
import type { Caller } from '../access/caller.js';

/** A class that carries out these intents, each in a method of the same name. */
export type Handles<Kinds extends IntentKind> = {
  [Kind in Kinds]: (
    caller: Caller,
    intent: Intent<Kind>,
  ) => IntentResult<Kind> | Promise<IntentResult<Kind>>;
};
