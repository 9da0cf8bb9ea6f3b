import { computed, shallowRef } from 'vue';
import type { PersonInfo } from '#protocol';
import { call, get } from './api.js';

export const me = shallowRef<PersonInfo>();

// These only decide what is shown. The hub refuses what a role may not do.
export const canAct = computed(() => !!me.value && me.value.role !== 'viewer');
export const isAdmin = computed(() => me.value?.role === 'admin');

export async function loadIdentity(): Promise<boolean> {
  const { person = me.value } = await get<{ person?: PersonInfo }>('sign-in').catch(() => ({
    person: undefined,
  }));
  me.value = person;
  return !!me.value;
}

export async function signIn(token: string): Promise<void> {
  me.value = await call<PersonInfo>('POST', 'sign-in', { token });
}

export async function signOut(): Promise<void> {
  await call('POST', 'sign-out');
  forgetEverything();
}

/** A new page, so that nothing of this person's stays in memory for the next. */
export function forgetEverything(): void {
  location.assign('/sign-in');
}

export const timeZone = computed(
  () => me.value?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
);
