import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const members = z.record(z.string(), z.unknown());

const Permission = z.object({
  id: z.string(),
  permission: z.string(),
  patterns: z.array(z.string()),
  metadata: members.catch({}),
  /** This is set when a tool call is asking. */
  tool: members.optional(),
  input: members.optional(),
});
export type Permission = z.infer<typeof Permission>;

const Questions = z.object({
  id: z.string(),
  questions: z.array(
    z.object({
      question: z.string(),
      multiple: z.boolean().optional(),
      options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
    }),
  ),
});
export type Questions = z.infer<typeof Questions>;

/** The plugin writes these members besides those that `PidFiles` reads. */
const PidFile = z.object({
  sessionId: z.string(),
  /** These sessions go on working in this process after the person has left them. */
  offScreen: z.array(z.string()),
  socket: z.string().optional(),
  /** Each is an `Ability`, or one that a later plugin has. */
  abilities: z.array(z.string()).catch([]),
  /** OpenCode stores nothing of a request that it will try again at the time `next`. */
  retry: z.object({ message: z.string(), next: z.number() }).optional().catch(undefined),
  request: z.union([Permission, Questions]).optional().catch(undefined),
});
export type PidFile = z.infer<typeof PidFile>;

/** The home screen is recorded like a session, so that its process is known to hold none. */
export const isHomeScreen = (localId: string): boolean => localId.startsWith('home-');

export function readPidFile(folder: string, pid: number): PidFile | undefined {
  try {
    return PidFile.parse(JSON.parse(readFileSync(join(folder, `${pid}.json`), 'utf8')));
  } catch {
    // The process has just ended.
    return undefined;
  }
}
