import { shallowRef, watch } from 'vue';
import type { Proposal } from '#protocol';
import { call, get } from '../hub/api.js';
import { accessLosses } from '../hub/identity.js';
import { socket } from '../hub/socket.js';
import { toastError } from './toasts.js';

interface Shown {
  readonly proposal: Proposal;
  /** True for one that was made to be shown here and is not decided, so that closing withdraws it. */
  readonly isOwn: boolean;
  readonly close: (proposal: Proposal) => void;
}

/** The proposal in the one confirmation dialog. */
export const shown = shallowRef<Shown>();

/** Resolves, when the dialog closes, with the proposal as it then is. */
export function review(proposal: Proposal, isOwn = false): Promise<Proposal> {
  if (shown.value) void dismiss();
  return new Promise((close) => (shown.value = { proposal, isOwn, close }));
}

export async function propose(path: string, body: object = {}): Promise<Proposal> {
  return review(await call<Proposal>('POST', path, body), true);
}

/** Whether it is done or on its way, so that the form which made it can be emptied. */
export function isGoingAhead({ state, steps }: Proposal): boolean {
  return (
    state === 'confirmed' &&
    steps.every(
      ({ action, state: progress = 'waiting' }) =>
        action.kind === 'check' || ['waiting', 'dispatched', 'done'].includes(progress),
    )
  );
}

export async function decide(decision: 'confirm' | 'cancel'): Promise<void> {
  const { id } = shown.value!.proposal;
  // Closing the dialog before the answer comes must not take the confirmation back.
  shown.value = { ...shown.value!, isOwn: false };
  update(await call<Proposal>('POST', `proposals/${id}/${decision}`), 'answer');
}

export async function dismiss(): Promise<void> {
  if (!shown.value) return;
  const { proposal, isOwn, close } = shown.value;
  shown.value = undefined;
  close(proposal);
  // If the hub cannot be told, the proposal stays on the board until it expires.
  if (isOwn && proposal.state === 'pending')
    await call('POST', `proposals/${proposal.id}/cancel`).catch(() => {});
}

function stageOf({ state, settled }: Proposal): number {
  return state === 'pending' ? 0 : settled ? 2 : 1;
}

/** Answers over HTTP and events on the socket overtake each other, and only the events keep their order. */
function update(proposal: Proposal, from: 'answer' | 'event'): void {
  if (shown.value?.proposal.id !== proposal.id) return;
  const lead = stageOf(proposal) - stageOf(shown.value.proposal);
  if (lead > 0 || (lead === 0 && from === 'event')) shown.value = { ...shown.value, proposal };
}

socket.on('proposal', (proposal) => update(proposal, 'event'));
// This comes on each connection, once the hub sends every later change. It lacks those that have ended.
socket.on('proposals', (open) => {
  const id = shown.value?.proposal.id;
  const current = open.find((each) => each.id === id);
  if (current) update(current, 'event');
  else if (id) get<Proposal>(`proposals/${id}`).then((it) => update(it, 'answer'), toastError);
});
watch(accessLosses, dismiss);
