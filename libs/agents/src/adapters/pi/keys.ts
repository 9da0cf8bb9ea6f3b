import { join } from 'node:path';
import { z } from 'zod';
import type { Keys } from '../../contract/index.js';
import { CTRL_C, ENTER, ESCAPE, keyFrom, readBindings } from '../../shared/typing/keys.js';

const Keybindings = z.record(z.string(), z.unknown()).catch({});

/** Pi still takes the short names that its actions had in older versions. */
export function piKeys(folder: string): Keys {
  const bound = Keybindings.parse(readBindings(join(folder, 'keybindings.json')));
  return {
    submit: keyFrom(bound['tui.input.submit'] ?? bound.submit, ENTER),
    interrupt: keyFrom(bound['app.interrupt'] ?? bound.interrupt, ESCAPE),
    cancel: keyFrom(bound['tui.select.cancel'] ?? bound.selectCancel, ESCAPE),
    clear: keyFrom(bound['app.clear'] ?? bound.clear, CTRL_C),
  };
}
