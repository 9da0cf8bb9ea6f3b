import type { Intent, IntentKind, IntentResult } from '#protocol';
import type { Turn } from '../turn.js';

/** Puts a result into words. One that can run long also says what `more` is to do, if anything. */
export type Reply<Kind extends IntentKind> = (
  turn: Turn,
  result: IntentResult<Kind>,
  intent: Intent<Kind>,
) => string | Promise<string> | { text: string; more?: Intent };
