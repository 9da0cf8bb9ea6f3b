import { z } from 'zod';
import { hostCall, pinned } from '#protocol';
import { Choices, Setting } from './schemas.js';

/** An agent may have to be started in order to be asked. */
export const choicesCall = hostCall(
  'choices',
  z.object({ localId: pinned.localId, setting: Setting }),
  Choices,
  20_000,
);
