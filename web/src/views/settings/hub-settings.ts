import { shallowRef } from 'vue';
import { call, get } from '../../hub/api.js';
import type { Word } from '../../words.js';

export type Values = Record<string, unknown>;

export interface Field {
  key: string;
  label: Word | { text: string };
  /** A list of strings is a choice among them. */
  type: 'text' | 'secret' | 'number' | 'list' | 'switch' | readonly string[];
  /** The setting that applies while this one is not set. */
  fallback?: string;
}

/** By dotted key, as the hub last gave them. A secret is only ever a row of stars. */
export const settings = shallowRef<Values>();

export async function loadSettings(): Promise<void> {
  settings.value = await get<Values>('settings');
}

export async function saveSettings(values: Values): Promise<void> {
  settings.value = await call<Values>('PATCH', 'settings', { values });
}
