import { join } from 'node:path';
import { z } from 'zod';
import type { Keys } from '../../contract/index.js';
import { bytesOf, CTRL_C, keyAmong, readBindings } from '../../shared/typing/keys.js';

export interface ClaudeKeys extends Keys {
  /** It picks the option under a dialog's cursor. */
  readonly accept?: string;
  readonly cycleMode?: string;
}

const Keybindings = z.object({
  bindings: z.array(
    z.object({ context: z.string(), bindings: z.record(z.string(), z.string().nullable()) }),
  ),
});

/** Claude Code follows changes to the file. In it, a key's last action wins and `null` frees it. */
export function claudeKeys(folder: string): ClaudeKeys {
  // Recent versions allow a byte order mark, and none allows a comment.
  const content = readBindings(join(folder, 'keybindings.json'), (text) => JSON.parse(text.trim()));
  const file = Keybindings.safeParse(content).data;
  const keyFor = (context: string, action: string, usual: string): string | undefined => {
    const own = (file?.bindings ?? [])
      .filter((block) => block.context === context)
      .flatMap(({ bindings }) => Object.entries(bindings));
    const byKey = new Map(
      [[usual, action] as const, ...own].map((each) => [bytesOf(each[0]), each]),
    );
    const bound = [...byKey.values()].flatMap(([key, does]) => (does === action ? [key] : []));
    return keyAmong(bound, bytesOf(usual)!);
  };
  return {
    submit: keyFor('Chat', 'chat:submit', 'enter'),
    interrupt: keyFor('Chat', 'chat:cancel', 'escape'),
    stash: keyFor('Chat', 'chat:stash', 'ctrl+s'),
    // This one cannot be bound to anything else.
    clear: CTRL_C,
    cycleMode: keyFor('Chat', 'chat:cycleMode', 'shift+tab'),
    accept: keyFor('Select', 'select:accept', 'enter'),
    cancel: keyFor('Select', 'select:cancel', 'escape'),
  };
}
