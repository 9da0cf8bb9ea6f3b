import type { Reply } from '../../../shared/installing/command-socket.js';
import type { PiApi, PiContext } from './pi-api.js';

/** The reply comes once Pi has found something to compact, or has said why it cannot. */
export function compacting(pi: PiApi): (focus: string, context: PiContext) => Promise<Reply> {
  let begun: (() => void) | undefined;
  pi.on('session_before_compact', () => begun?.());
  return async (focus, context) => {
    // Pi would abort the turn in order to compact.
    if (!context.isIdle()) return { isDeclined: true };
    const beginning = new Promise<Reply>((resolve) => (begun = () => resolve({})));
    const ending = new Promise<Reply>((resolve) =>
      context.compact({
        customInstructions: focus || undefined,
        onComplete: () => resolve({}),
        onError: ({ message }) => resolve({ error: message }),
      }),
    );
    const { error } = await Promise.race([beginning, ending]);
    return error ? { error } : { ending };
  };
}
