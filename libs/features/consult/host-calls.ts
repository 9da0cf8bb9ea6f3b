import { z } from 'zod';
import { hostCall, hostStream } from '#protocol';
import { ConsultResult } from './schemas.js';

/** The host times a consult out, so this only has to outlast the wait in its queue as well. */
const TIMEOUT_MS = 6 * 3_600_000;

export const consultTextStream = hostStream(
  'consult.text',
  z.object({ id: z.string(), text: z.string() }),
);

/** The text comes meanwhile, in `consultTextStream`. */
export const consultCall = hostCall(
  'consult.run',
  z.object({ id: z.string(), localId: z.string(), question: z.string() }),
  ConsultResult,
  TIMEOUT_MS,
);

export const stopConsultCall = hostCall('consult.stop', z.object({ id: z.string() }), z.null());
