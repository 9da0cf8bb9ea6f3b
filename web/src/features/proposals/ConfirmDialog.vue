<script setup lang="ts">
import { computed, ref } from 'vue';
import ModalDialog from '../../core/components/ModalDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { connection } from '../../core/hub/socket.js';
import { decide, dismiss, shown } from './confirmation.js';
import { t } from './phrases.js';
import ProposalSteps from './ProposalSteps.vue';

const isSending = ref(false);
const proposal = computed(() => shown.value?.proposal);
const isBlocked = computed(() => isSending.value || connection.value !== 'live');

const title = computed(() => {
  const { state, settled, steps = [] } = proposal.value ?? {};
  if (state === 'pending') return t('confirm-this');
  if (state !== 'confirmed') return t('nothing-was-done');
  if (proposal.value?.timing) return t('scheduled');
  if (!settled) return t('under-way');
  return t(steps.every((step) => step.state === 'done') ? 'done' : 'partly-done');
});

async function submit(decision: 'confirm' | 'cancel'): Promise<void> {
  const wasPending = proposal.value?.state === 'pending';
  isSending.value = true;
  await decide(decision).finally(() => (isSending.value = false));
  if (decision === 'cancel' && wasPending) await dismiss();
}
</script>

<template>
  <ModalDialog v-if="proposal" :key="proposal.id" :title @close="dismiss">
    <ProposalSteps :proposal aria-live="polite" />
    <footer class="row">
      <span class="grow soft mono">{{ proposal.code }}</span>
      <!-- Cancel comes first and so has the focus: the Enter that opened this must not confirm it. -->
      <template v-if="proposal.state === 'pending'">
        <WriteButton :confirms="proposal.id" :disabled="isBlocked" :run="() => submit('cancel')">
          {{ t('cancel') }}
        </WriteButton>
        <WriteButton
          class="primary"
          :confirms="proposal.id"
          :disabled="isBlocked"
          :run="() => submit('confirm')"
        >
          {{ t('confirm') }}
        </WriteButton>
      </template>
      <template v-else>
        <WriteButton
          v-if="proposal.steps.some(({ state }) => state === 'waiting')"
          :confirms="proposal.id"
          :disabled="isBlocked"
          :run="() => submit('cancel')"
        >
          {{ t('withdraw') }}
        </WriteButton>
        <!-- It takes the place of Confirm, whose double click must not close the result unread. -->
        <WriteButton class="primary" :run="dismiss">{{ t('ok') }}</WriteButton>
      </template>
    </footer>
  </ModalDialog>
</template>
