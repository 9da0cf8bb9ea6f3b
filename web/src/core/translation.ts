import { computed } from 'vue';
import { Voice } from '#phrases';
import { CHINESE } from '../chinese.js';
import { language } from './state/preferences.js';

/** For what the hub says. */
export const voice = computed(() => new Voice(language.value));

export type Word = keyof typeof CHINESE;

/** For the console's own words, which are written in English. One with no Chinese does not compile. */
export function t(english: Word, values: Record<string, string | number> = {}): string {
  const template: string = language.value === 'zh' ? CHINESE[english] : english;
  return template.replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}
