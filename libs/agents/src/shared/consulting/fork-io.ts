import { z } from 'zod';

export const TokenCount = z.number().catch(0);

/** Returns nothing for a line that is not JSON of that shape, since forks print other things too. */
export function parseOutput<Output>(schema: z.ZodType<Output>, line: string): Output | undefined {
  return line.startsWith('{') ? schema.safeParse(JSON.parse(line)).data : undefined;
}

/** Returns the text in a form in which no `@path` attaches a file. */
export function withoutMentions(text: string): string {
  return text.replaceAll('@', '\\@');
}
