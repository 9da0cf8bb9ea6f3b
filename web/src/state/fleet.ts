import { useThrottleFn } from '@vueuse/core';
import { computed, ref, shallowRef, triggerRef, watch } from 'vue';
import { Refusal } from '#phrases';
import type { Capability, HostInfo, Proposal, Session, WorkerRequest } from '#protocol';
import { canAct, loadIdentity } from '../hub/identity.js';
import { socket } from '../hub/socket.js';
import { recencyDays } from './preferences.js';
import { toastError } from './toasts.js';

export const sessions = shallowRef(new Map<string, Session>());
export const hosts = shallowRef<HostInfo[]>([]);
export const requests = shallowRef<WorkerRequest[]>([]);
/** The person's own, while they are pending or being carried out. */
export const proposals = shallowRef<Proposal[]>([]);
export const isLoaded = ref(false);

export const needsYou = computed(
  () =>
    (canAct.value ? requests.value.length : 0) +
    proposals.value.filter(({ state }) => state === 'pending').length,
);

/** However many changes a second there are, the page is drawn at most ten times. */
const redraw = useThrottleFn(() => triggerRef(sessions), 100, true);

/** Whether the adapter of the session's agent declares this. */
export function can({ host, agent }: Session, capability: Capability): boolean {
  const { agents = [] } = hosts.value.find(({ name }) => name === host) ?? {};
  return agents.some(
    ({ name, capabilities }) => name === agent && capabilities.includes(capability),
  );
}

export function putSession(session: Session): void {
  sessions.value.set(session.id, session);
  triggerRef(sessions);
}

/** Everything is fetched again, so that nothing depends on what was missed. */
function resync(): void {
  socket.emit('sessions.subscribe', { days: recencyDays.value }, (answer) => {
    if (answer.ok) sessions.value = new Map(answer.value.map((session) => [session.id, session]));
    else toastError(Refusal.from(answer.reason));
    isLoaded.value = true;
  });
}

// Access may also have changed while the connection was lost.
for (const event of ['connect', 'access'] as const)
  socket.on(event, () => {
    resync();
    loadIdentity().catch(toastError);
  });
socket.on('hosts', (all) => (hosts.value = all));
socket.on('requests', (open) => (requests.value = open));
socket.on('proposals', (open) => (proposals.value = open));
socket.on('proposal', (proposal) => {
  const others = proposals.value.filter(({ id }) => id !== proposal.id);
  proposals.value = proposal.settled
    ? others
    : [...others, proposal].sort((a, b) => a.createdAt - b.createdAt);
});
socket.on('sessions', ({ changed, removed }) => {
  for (const session of changed) {
    // Pins are the person's own, and come only with a whole list.
    const { pinned, hidden } = sessions.value.get(session.id) ?? {};
    sessions.value.set(session.id, { ...session, pinned, hidden });
  }
  for (const id of removed) sessions.value.delete(id);
  void redraw();
});
watch(recencyDays, () => socket.connected && resync());
