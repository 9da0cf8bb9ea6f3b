<script setup lang="ts">
import { dismissCheck, proposeFix } from '#features/checks';
import type { Session } from '#protocol';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { propose } from '../proposals/confirmation.js';
import { t } from './phrases.js';

defineProps<{
  session: Session;
  /** This is the code of the proposal whose check failed. */
  code: string;
}>();
</script>

<template>
  <div v-if="may(proposeFix)" class="row">
    <WriteButton class="primary" :run="() => propose(api.call(proposeFix, { code }))">
      {{ t('send-it-back') }}
    </WriteButton>
    <WriteButton :confirms="code" :run="() => api.call(dismissCheck, { session: session.id })">
      {{ t('dismiss') }}
    </WriteButton>
  </div>
</template>
