import { shallowRef, watch } from 'vue';
import { cancelProposal, confirmProposal, getProposal } from '#features/proposals';
import type { Proposal, Step } from '#protocol';
import { previewOf } from '#wording';
import { api } from '../../core/hub/api.js';
import { accessLosses } from '../../core/hub/identity.js';
import { socket } from '../../core/hub/socket.js';
import { toastError } from '../../core/state/toasts.js';

interface Shown {
  readonly proposal: Proposal;
  /** It was made to be shown here and is not decided, so closing the dialog withdraws it. */
  readonly isOwn: boolean;
  readonly close: (proposal: Proposal) => void;
}

/** This is the proposal in the one confirmation dialog. */
export const shown = shallowRef<Shown>();

/** It resolves, when the dialog closes, with the proposal as it then is. */
export function review(proposal: Proposal, isOwn = false): Promise<Proposal> {
  if (shown.value) void dismiss();
  return new Promise((close) => (shown.value = { proposal, isOwn, close }));
}

/** This shows a proposal that was just asked for. Closing the dialog withdraws it. */
export async function propose(asked: Promise<Proposal>): Promise<Proposal> {
  return review(await asked, true);
}

/** Once a proposal is done or on its way, the form that made it can be emptied. */
export function isGoingAhead({ state, steps }: Proposal): boolean {
  return (
    state === 'confirmed' &&
    steps.every(
      (step) =>
        isFollowUp(step) || ['waiting', 'dispatched', 'done'].includes(step.state ?? 'waiting'),
    )
  );
}

/** Such a step, as a check is, carries none of the person's text, so its failure loses none. */
function isFollowUp(step: Step): boolean {
  return step.after !== undefined && previewOf(step).text === undefined;
}

export async function decide(decision: 'confirm' | 'cancel'): Promise<void> {
  const { id } = shown.value!.proposal;
  // Closing the dialog before the response comes must not take the confirmation back.
  shown.value = { ...shown.value!, isOwn: false };
  update(
    await api.call(decision === 'confirm' ? confirmProposal : cancelProposal, { id }),
    'response',
  );
}

export async function dismiss(): Promise<void> {
  if (!shown.value) return;
  const { proposal, isOwn, close } = shown.value;
  shown.value = undefined;
  close(proposal);
  // If the hub cannot be told, the proposal stays on the board until it expires.
  if (isOwn && proposal.state === 'pending')
    await api.call(cancelProposal, { id: proposal.id }).catch(() => {});
}

function stageOf({ state, settled }: Proposal): number {
  return state === 'pending' ? 0 : settled ? 2 : 1;
}

/** Responses over HTTP and events on the socket overtake each other, and only the events keep their order. */
function update(proposal: Proposal, from: 'response' | 'event'): void {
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
  else if (id) api.call(getProposal, { id }).then((it) => update(it, 'response'), toastError);
});
watch(accessLosses, dismiss);
