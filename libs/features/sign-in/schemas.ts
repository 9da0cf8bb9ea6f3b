import { z } from 'zod';
import { PersonInfo } from '#protocol';

export const SignInLink = z.object({ path: z.string(), publicUrl: z.string().optional() });

export const SignedIn = z.object({ person: PersonInfo.optional() });
