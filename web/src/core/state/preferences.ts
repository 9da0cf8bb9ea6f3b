import { useDark, useStorage } from '@vueuse/core';
import { watchEffect } from 'vue';
import type { Language } from '#protocol';

export const isDark = useDark({ storageKey: 'theme', disableTransition: false });
export const language = useStorage<Language>(
  'language',
  navigator.language.startsWith('zh') ? 'zh' : 'en',
);
export const grouping = useStorage<'host' | 'owner' | 'project'>('grouping', 'host');
/** The board shows ended sessions from this many days back. */
export const recencyDays = useStorage('recency-days', 3);
export const wantsNotifications = useStorage('notifications', false);

watchEffect(() => (document.documentElement.lang = language.value === 'zh' ? 'zh-CN' : 'en'));
