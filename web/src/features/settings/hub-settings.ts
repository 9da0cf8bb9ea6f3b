import { shallowRef } from 'vue';
import { changeSettings, getSettings, type SettingValues } from '#features/settings';
import { api } from '../../core/hub/api.js';

export interface Field {
  key: string;
  label: string;
  /** A list of strings is a choice among them. */
  type: 'text' | 'secret' | 'number' | 'list' | 'switch' | readonly string[];
  /** That setting applies while this one is not set. */
  fallback?: string;
}

/** These are by dotted key, as the hub last gave them. A secret is only ever a row of stars. */
export const settings = shallowRef<SettingValues>();

export async function loadSettings(): Promise<void> {
  settings.value = await api.call(getSettings);
}

export async function saveSettings(values: SettingValues): Promise<void> {
  settings.value = await api.call(changeSettings, { values });
}
