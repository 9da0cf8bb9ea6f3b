import type { Feature } from '../../core/feature.js';
import { SettingsService } from './settings.service.js';

export const settingsFeature: Feature = { providers: [SettingsService] };
