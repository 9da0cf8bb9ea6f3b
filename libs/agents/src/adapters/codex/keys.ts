import { z } from 'zod';
import type { Environment, Keys } from '../../contract/index.js';
import { CTRL_C, ENTER, ESCAPE, keyFrom } from '../../shared/typing/keys.js';
import { codexSettings } from './settings.js';

const Settings = z.object({
  tui: z.object({ keymap: z.record(z.string(), z.record(z.string(), z.unknown())) }),
});

export function codexKeys(env: Environment): Keys {
  const keymap = Settings.safeParse(readableSettings(env)).data?.tui.keymap;
  return {
    submit: keyFrom(keymap?.composer?.submit ?? keymap?.global?.submit, ENTER),
    interrupt: keyFrom(keymap?.chat?.interrupt_turn, ESCAPE),
    cancel: keyFrom(keymap?.list?.cancel, ESCAPE),
    // This one cannot be bound to anything else.
    clear: CTRL_C,
  };
}

/** A file that somebody is halfway through editing does not stop the workers that already run. */
function readableSettings(env: Environment): unknown {
  try {
    return codexSettings(env);
  } catch {
    return undefined;
  }
}
