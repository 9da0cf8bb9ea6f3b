import { z } from 'zod';

export const ModelTrial = z.object({ ms: z.number() });
