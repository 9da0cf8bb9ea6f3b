import { z } from 'zod';
import { PersonInfo } from '#protocol';

export const AddedPerson = PersonInfo.extend({ token: z.string(), url: z.string() });

export const LinkCode = z.object({ code: z.string(), expiresAt: z.number() });
