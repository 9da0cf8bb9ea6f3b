import { statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseJsonc } from '#documents';
import type { Keys } from '../../contract/index.js';
import { bytesOf, ESCAPE, keyAmong, readBindings } from '../../shared/typing/keys.js';

/** Gemini takes longer than this to start, and the time of a process is no more exact. */
const START_MS = 1000;
const FILE = 'keybindings.json';
const MODE_COMMAND = /^-?app\.(toggleYolo|cycleApprovalMode)$/;

const Keybindings = z.array(
  z.object({
    command: z.string(),
    key: z.string().optional(),
    keys: z.array(z.string()).default([]),
    /** Qoder CLI, which has the same file, keeps such an entry to one of its dialogs. */
    context: z.string().optional(),
  }),
);

/** With other bindings, the key that cycles the modes could be the one for YOLO mode. */
export function hasUsualModeKeys(folder: string): boolean {
  return !entriesIn(join(folder, FILE)).some(({ command }) => MODE_COMMAND.test(command));
}

function entriesIn(path: string): z.infer<typeof Keybindings> {
  return Keybindings.safeParse(readBindings(path, (text) => parseJsonc(text).value)).data ?? [];
}

/** Each entry adds keys to a command, or takes them away if the command has a minus before it. */
export function geminiKeys(folder: string, startedAt: number): Keys {
  const path = join(folder, FILE);
  // Gemini reads the file only as it starts. A key bound since could still be the one for YOLO mode.
  const isInForce =
    (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) <= startedAt + START_MS;
  const entries = isInForce ? entriesIn(path) : [];
  const keyFor = (name: string, usual: string): string | undefined => {
    let bound = [usual];
    for (const { command, key, keys } of entries.filter(({ context }) => !context)) {
      const named = key ? [key, ...keys] : keys;
      if (command === name) bound.push(...named);
      if (command === `-${name}`)
        bound = bound.filter((each) => !named.map(bytesOf).includes(bytesOf(each)));
    }
    return keyAmong(bound, bytesOf(usual)!);
  };
  return {
    submit: keyFor('input.submit', 'enter'),
    // This one cannot be bound to anything else.
    interrupt: ESCAPE,
    cancel: ESCAPE,
    clear: keyFor('edit.clear', 'ctrl+c'),
  };
}
