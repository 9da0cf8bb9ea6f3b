<script setup lang="ts">
import type { Proposal } from '#protocol';
import { review } from './confirmation.js';
import { t } from './phrases.js';
import ProposalSteps from './ProposalSteps.vue';

defineProps<{ proposal: Proposal }>();
</script>

<template>
  <article class="card padded stack">
    <header class="row">
      <b class="grow">{{
        t(proposal.state === 'pending' ? 'awaiting-confirmation' : 'under-way')
      }}</b>
      <span class="tag mono">{{ proposal.code }}</span>
    </header>
    <ProposalSteps :proposal />
    <div class="row">
      <button
        :class="['button', { primary: proposal.state === 'pending' }]"
        @click="review(proposal)"
      >
        {{ t('review') }}
      </button>
    </div>
  </article>
</template>

<style scoped>
/* Nothing is decided here: Review opens the dialog, which shows all of it. */
article :deep(.block.whole) {
  max-height: 16em;
}
</style>
