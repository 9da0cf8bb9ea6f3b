<script setup lang="ts">
import { dismissFailedRun, proposeScheduleRun, type RunFailure } from '#features/schedules';
import { phrase } from '#phrases';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { age } from '../../core/state/clock.js';
import { voice } from '../../core/translation.js';
import { propose } from '../proposals/confirmation.js';
import { refreshFailing } from './failing.js';
import { t } from './phrases.js';

const { code } = defineProps<{ code: string; failure: RunFailure }>();
const emit = defineEmits<{ dismissed: [] }>();

async function dismiss(): Promise<void> {
  await api.call(dismissFailedRun, { code });
  emit('dismissed');
  void refreshFailing();
}
</script>

<template>
  <div class="row wrap">
    <p class="grow bad small">
      {{ voice.tell(phrase('run-failed', { age: age(failure.at) }), ...failure.reasons) }}
    </p>
    <RouterLink v-if="failure.session" :to="`/s/${failure.session}`" class="button quiet">{{
      t('session')
    }}</RouterLink>
    <template v-if="may(dismissFailedRun)">
      <WriteButton class="quiet" :run="() => propose(api.call(proposeScheduleRun, { code }))">
        {{ t('run-again') }}
      </WriteButton>
      <WriteButton class="quiet" :confirms="code" :run="dismiss">
        {{ t('dismiss') }}
      </WriteButton>
    </template>
  </div>
</template>

<style scoped>
p {
  min-width: min(240px, 100%);
}
</style>
