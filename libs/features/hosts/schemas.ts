import { z } from 'zod';

export const NamedHost = z.object({ name: z.string() });

export const JoinedHost = NamedHost.extend({ token: z.string() });
