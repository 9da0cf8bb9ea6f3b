import { z } from 'zod';

export const NewToken = z.object({ id: z.string(), token: z.string() });
