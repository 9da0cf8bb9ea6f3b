import { z } from 'zod';
import { valueOf, type Flag } from './command-line.js';

const Settings = z.looseObject({
  permissions: z.looseObject({ ask: z.array(z.string()).optional() }).optional(),
});
type Settings = z.infer<typeof Settings>;

/** Only the last `--settings` counts. This gives nothing if that is a file's path and not JSON. */
export function inlineSettings(flags: Flag[]): Settings | undefined {
  try {
    return Settings.parse(JSON.parse(valueOf(flags, '--settings') ?? '{}'));
  } catch {
    return undefined;
  }
}

export function withSettings(flags: Flag[], settings: object): Flag[] {
  const name = '--settings';
  const others = flags.filter((flag) => flag.name !== name);
  if (Object.keys(settings).length === 0) return others;
  return [...others, { name, words: [name, JSON.stringify(settings)] }];
}
