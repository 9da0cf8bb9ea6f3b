import { useThrottleFn } from '@vueuse/core';
import { ref, shallowRef, triggerRef, watch } from 'vue';
import { Refusal } from '#phrases';
import type { Capability, HostInfo, Proposal, Session, WorkerRequest } from '#protocol';
import { socket } from '../hub/socket.js';
import { recencyDays } from './preferences.js';
import { toastError } from './toasts.js';

export const sessions = shallowRef(new Map<string, Session>());
export const hosts = shallowRef<HostInfo[]>([]);
export const requests = shallowRef<WorkerRequest[]>([]);
/** These are the person's own, while they are pending or being carried out. */
export const proposals = shallowRef<Proposal[]>([]);
export const isLoaded = ref(false);

/** However many changes a second there are, the page is drawn at most ten times. */
const redraw = useThrottleFn(() => triggerRef(sessions), 100, true);

/** A session can do what the adapter of its agent declares. */
export function can({ host, agent }: Session, capability: Capability): boolean {
  const { agents = [] } = hosts.value.find(({ name }) => name === host) ?? {};
  return agents.some(
    ({ name, capabilities }) => name === agent && capabilities.includes(capability),
  );
}

export function isWorking({ status }: Session): boolean {
  return status === 'busy' || status === 'waiting' || status === 'stalled';
}

export function putSession(session: Session): void {
  sessions.value.set(session.id, session);
  triggerRef(sessions);
}

/** Everything is fetched again, so that nothing depends on what was missed. */
function resync(): void {
  socket.emit('sessions.subscribe', { days: recencyDays.value }, (reply) => {
    if (reply.ok) sessions.value = new Map(reply.value.map((session) => [session.id, session]));
    else toastError(Refusal.from(reply.reason));
    isLoaded.value = true;
  });
}

socket.on('connect', resync);
socket.on('access', resync);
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
