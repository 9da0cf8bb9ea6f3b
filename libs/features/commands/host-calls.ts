import { z } from 'zod';
import { hostCall, pinned } from '#protocol';
import { Commands } from './schemas.js';

/** An agent may have to be started in order to be asked. */
export const commandsCall = hostCall(
  'commands',
  z.object({ localId: pinned.localId }),
  Commands,
  20_000,
);
