import { z } from 'zod';
import { pinned } from '#protocol';

const turn = z.string().optional().describe('The turn that was shown.');

export const InterruptAction = z.object({ kind: z.literal('interrupt'), ...pinned, turn });

export const ExitAction = z.object({ kind: z.literal('exit'), ...pinned, turn });

export const TakeoverAction = z.object({
  kind: z.literal('takeover'),
  localId: pinned.localId,
  worker: z.string().optional().describe('Absent for a session that has ended.'),
  turn,
  force: z.boolean(),
});
