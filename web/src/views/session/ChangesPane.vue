<script setup lang="ts">
import { RefreshCw } from 'lucide-vue-next';
import { watch } from 'vue';
import { describeBranch, describeTotals, type Changes } from '#features/changes';
import type { Session } from '#protocol';
import { sessionPath } from '../../hub/api.js';
import { useAnswer } from '../../hub/use-answer.js';
import { t, voice } from '../../words.js';
import FileChange from './FileChange.vue';

/** Later files start folded, so that a large change opens as quickly as a small one. */
const OPEN_FILES = 20;

const { session } = defineProps<{ session: Session }>();
const { answer, failure, refresh } = useAnswer<Changes>(() => [
  sessionPath(session.id, '/changes'),
  { diff: true },
]);
watch(() => session.status, refresh);
</script>

<template>
  <div class="scroller stack" tabindex="0" role="region" :aria-label="t('Changes')">
    <header class="row">
      <p v-if="answer" class="grow">
        <b>{{ describeTotals(voice, answer) }}</b>
        <span class="soft"> · {{ describeBranch(voice, answer) }}</span>
      </p>
      <p v-else :class="['grow', failure ? 'bad' : 'soft']" role="status">{{ failure || '…' }}</p>
      <button class="button" @click="refresh"><RefreshCw :size="14" />{{ t('Refresh') }}</button>
    </header>
    <FileChange
      v-for="(file, index) in answer?.files"
      :key="`${file.status} ${file.path}`"
      :file
      :session="session.id"
      :starts-open="index < OPEN_FILES && !!file.diff && file.added + file.removed < 500"
    />
    <p v-if="answer?.unlisted" class="soft">
      {{ voice.say('and-more', { count: answer.unlisted }) }}
    </p>
  </div>
</template>

<style scoped>
.scroller {
  grid-auto-rows: max-content;
  padding: 14px 24px 32px;
  overflow: auto;
  outline-offset: -2px;
}

@media (max-width: 760px) {
  .scroller {
    padding: 12px;
  }
}
</style>
