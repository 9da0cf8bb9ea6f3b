import type { IntentKind, IntentResult, OldIntent } from '../../conductor/old-intents.js';
import type { Exchange } from '../exchange.js';

/** Puts a result into words. One that can run long also says what `more` is to do, if anything. */
export type Reply<Kind extends IntentKind> = (
  exchange: Exchange,
  result: IntentResult<Kind>,
  intent: OldIntent<Kind>,
) => string | Promise<string> | { text: string; more?: OldIntent };
