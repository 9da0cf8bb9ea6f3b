import { z } from 'zod';
import { hostCall, Phrase } from '#protocol';
import {
  ExtensionAction,
  ExtensionChange,
  ExtensionName,
  LocalInventory,
  Portable,
} from './schemas.js';

export const listExtensionsCall = hostCall('extensions.list', z.object({}), LocalInventory);

export const exportExtensionCall = hostCall(
  'extensions.export',
  ExtensionName.extend({ keep: z.array(z.string()).optional() }),
  z.object({ name: z.string(), content: Portable }),
);

/** This changes nothing. The action has the names as the host spells them. */
export const planExtensionCall = hostCall(
  'extensions.plan',
  ExtensionChange,
  z.object({ action: ExtensionAction, notes: z.array(Phrase) }),
);
