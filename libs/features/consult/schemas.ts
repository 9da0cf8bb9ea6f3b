import { z } from 'zod';
import { Usage } from '#protocol';

export const ConsultResult = z.object({
  usage: Usage,
  lossy: z.boolean().describe('True when the answer came from an excerpt of the history.'),
});
export type ConsultResult = z.infer<typeof ConsultResult>;

export const ConsultPart = z.union([
  z.object({ session: z.string(), label: z.string() }).describe('The first line.'),
  z.object({ text: z.string() }),
  ConsultResult.describe('The last line, unless it is a failure.'),
]);
export type ConsultPart = z.infer<typeof ConsultPart>;

export const StoppedConsults = z.object({ stopped: z.number() });
