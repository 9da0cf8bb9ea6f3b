import { computed, ref, shallowRef } from 'vue';
import { ROLES, type InputOf, type Intent, type PersonInfo } from '#protocol';

export const me = shallowRef<PersonInfo>();
/** It goes up when the person loses a role or a host. Every view then starts again from nothing. */
export const accessLosses = ref(0);

/** This only decides what is shown. The hub refuses what a role may not do. */
export function may<Declared extends Intent>(
  intent: Declared,
  input: Partial<InputOf<Declared>> = {},
): boolean {
  if (!me.value) return false;
  return ROLES.indexOf(me.value.role) >= ROLES.indexOf(intent.roleFor(input, me.value.name));
}

export function isOwnerOrAdmin(owner: string | undefined): boolean {
  return !!me.value && (me.value.name === owner || me.value.role === 'admin');
}

let isLeaving = false;

/** A new page is loaded, so that nothing of this person's stays in memory for the next. */
export function forgetEverything(path = '/sign-in'): void {
  // The socket, a call and another tab can all bring the news, and each would start the load again.
  if (!isLeaving) location.replace(path);
  isLeaving = true;
}

export const timeZone = computed(
  () => me.value?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
);
