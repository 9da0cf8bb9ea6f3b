import type { Feature } from '../../core/feature.js';
import { EXTENSIONS_VERBS } from './extensions.chat.js';
import { ExtensionsService } from './extensions.service.js';

export const extensionsFeature: Feature = {
  providers: [ExtensionsService],
  verbs: EXTENSIONS_VERBS,
};
