import { getSignIn, signIn, signOut } from '#features/sign-in';
import { ROLES, type PersonInfo } from '#protocol';
import { api } from '../../core/hub/api.js';
import { accessLosses, forgetEverything, me } from '../../core/hub/identity.js';
import { socket } from '../../core/hub/socket.js';
import { toastError } from '../../core/state/toasts.js';

/** The tabs of a browser share its cookie. This tells even one that has lost the hub who holds that now. */
const otherTabs = new BroadcastChannel('signed-in');
otherTabs.addEventListener('message', ({ data: name }: MessageEvent<string | null>) => {
  if (me.value && me.value.name !== name) forgetEverything(name ? '/' : '/sign-in');
});
// The Back button can bring a page back from memory, as it was before signing out.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
// Access may also have changed while the connection was lost.
for (const event of ['connect', 'access'] as const)
  socket.on(event, () => void loadIdentity().catch(toastError));

/** It rejects if the hub cannot be asked. */
export async function loadIdentity(): Promise<boolean> {
  const { person } = await api.call(getSignIn);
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

export async function signInWith(token: string): Promise<void> {
  const person = await api.call(signIn, { token });
  otherTabs.postMessage(person.name);
  if (me.value && me.value.name !== person.name) forgetEverything('/');
  me.value = person;
}

export async function leave(): Promise<void> {
  // This comes first, since the hub closes this tab's socket, which can end the page at once.
  otherTabs.postMessage(null);
  await api.call(signOut);
  forgetEverything();
}
