import { z } from 'zod';
import type { Environment, Keys } from '../../contract/index.js';
import { CTRL_C, ENTER, ESCAPE, keyFrom } from '../../shared/typing/keys.js';
import { codexSettings } from './settings.js';

const Settings = z.object({
  tui: z.object({ keymap: z.record(z.string(), z.record(z.string(), z.unknown())) }),
});

export function codexKeys(env: Environment): Keys {
  const keymap = Settings.safeParse(codexSettings(env)).data?.tui.keymap;
  return {
    submit: keyFrom(keymap?.composer?.submit ?? keymap?.global?.submit, ENTER),
    interrupt: keyFrom(keymap?.chat?.interrupt_turn, ESCAPE),
    // This one cannot be bound to anything else.
    clear: CTRL_C,
  };
}
