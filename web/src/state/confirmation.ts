import { shallowRef } from 'vue';
import type { Proposal } from '#protocol';
import { call, get } from '../hub/api.js';
import { socket } from '../hub/socket.js';

interface Shown {
  readonly proposal: Proposal;
  /** True for one that was made to be shown here, so that closing the dialog withdraws it. */
  readonly isOwn: boolean;
  readonly close: (proposal: Proposal) => void;
}

/** The proposal in the one confirmation dialog. */
export const shown = shallowRef<Shown>();

/** Resolves, when the dialog closes, with the proposal as it then is. */
export function review(proposal: Proposal, isOwn = false): Promise<Proposal> {
  return new Promise((close) => (shown.value = { proposal, isOwn, close }));
}

export async function propose(path: string, body: object = {}): Promise<Proposal> {
  return review(await call<Proposal>('POST', path, body), true);
}

export async function decide(decision: 'confirm' | 'cancel'): Promise<void> {
  const { id } = shown.value!.proposal;
  const answered = await call<Proposal>('POST', `proposals/${id}/${decision}`);
  // The socket may already have brought a later state than this answer.
  if (shown.value?.proposal.state === 'pending' || answered.settled) update(answered);
}

export async function dismiss(): Promise<void> {
  const { proposal, isOwn, close } = shown.value!;
  shown.value = undefined;
  close(proposal);
  // If the hub cannot be told, the proposal expires by itself.
  if (isOwn && proposal.state === 'pending')
    await call('POST', `proposals/${proposal.id}/cancel`).catch(() => {});
}

function update(proposal: Proposal): void {
  if (shown.value?.proposal.id === proposal.id) shown.value = { ...shown.value, proposal };
}

socket.on('proposal', update);
socket.on('connect', () => {
  if (shown.value) get<Proposal>(`proposals/${shown.value.proposal.id}`).then(update, () => {});
});
