import { z } from 'zod';
import { fold } from './ids.js';

/** It is one word, so that it can be typed after a slash or a verb and means nothing more. */
export const OPTION_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.:/@+[\]-]{0,119}$/u;

/** This is one of a session's commands, models or modes. */
export const Option = z.object({
  name: z.string().regex(OPTION_NAME),
  about: z.string().max(1000).optional(),
  aliases: z.array(z.string().max(120)).max(20).optional(),
});
export type Option = z.infer<typeof Option>;

/** A phone capitalises words by itself, so a name that differs only so is the same, unless two do. */
export function optionNamed<Each extends Option>(
  options: readonly Each[],
  word: string,
): Each | undefined {
  const isSame = (name: string): boolean => fold(name) === fold(word);
  const only = (found: Each[]): Each | undefined => (found.length === 1 ? found[0] : undefined);
  return (
    options.find(({ name }) => name === word) ??
    only(options.filter(({ name }) => isSame(name))) ??
    only(options.filter(({ aliases }) => aliases?.some(isSame)))
  );
}
