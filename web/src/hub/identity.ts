import { computed, ref, shallowRef } from 'vue';
import { ROLES, type PersonInfo } from '#protocol';
import { call, get } from './api.js';

export const me = shallowRef<PersonInfo>();
/** Goes up when the person loses a role or a host. Every view then starts again from nothing. */
export const accessLosses = ref(0);

// These only decide what is shown. The hub refuses what a role may not do.
export const canAct = computed(() => !!me.value && me.value.role !== 'viewer');
export const isAdmin = computed(() => me.value?.role === 'admin');

/** The tabs of a browser share its cookie. This tells even one that has lost the hub who holds that now. */
const otherTabs = new BroadcastChannel('signed-in');
otherTabs.addEventListener('message', ({ data: name }: MessageEvent<string | null>) => {
  if (me.value && me.value.name !== name) forgetEverything(name ? '/' : '/sign-in');
});
// The Back button can bring a page back from memory, as it was before signing out.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

/** Rejects if the hub cannot be asked. */
export async function loadIdentity(): Promise<boolean> {
  const { person } = await get<{ person?: PersonInfo }>('sign-in');
  if (me.value && me.value.name !== person?.name) forgetEverything(person ? '/' : '/sign-in');
  else if (me.value && hasLost(me.value, person!)) accessLosses.value++;
  me.value = person;
  return !!person;
}

function hasLost(before: PersonInfo, { role, hosts }: PersonInfo): boolean {
  if (ROLES.indexOf(role) < ROLES.indexOf(before.role)) return true;
  if (hosts === 'all') return false;
  return before.hosts === 'all' || before.hosts.some((host) => !hosts.includes(host));
}

export async function signIn(token: string): Promise<void> {
  const person = await call<PersonInfo>('POST', 'sign-in', { token });
  otherTabs.postMessage(person.name);
  if (me.value && me.value.name !== person.name) forgetEverything('/');
  me.value = person;
}

export async function signOut(): Promise<void> {
  // First, since the hub closes this tab's socket, which can end the page before the answer comes.
  otherTabs.postMessage(null);
  await call('POST', 'sign-out');
  forgetEverything();
}

let isLeaving = false;

/** A new page, so that nothing of this person's stays in memory for the next. */
export function forgetEverything(path = '/sign-in'): void {
  // The socket, a call and another tab can all bring the news, and each would start the load again.
  if (!isLeaving) location.replace(path);
  isLeaving = true;
}

export const timeZone = computed(
  () => me.value?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
);
