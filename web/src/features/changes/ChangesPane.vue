<script setup lang="ts">
import { RefreshCw } from 'lucide-vue-next';
import { watch } from 'vue';
import { describeBranch, describeTotals, getChanges } from '#features/changes';
import type { Session } from '#protocol';
import { useQuery } from '../../core/hub/use-query.js';
import { voice } from '../../core/translation.js';
import ChangedFileDiff from './ChangedFileDiff.vue';
import { t } from './phrases.js';

/** Later files start folded, so that a large change opens as quickly as a small one. */
const OPEN_FILES = 20;

const { session } = defineProps<{ session: Session }>();
const { result, failure, refresh } = useQuery(getChanges, () => ({
  session: session.id,
  diff: true,
}));
watch(() => session.status, refresh);
</script>

<template>
  <div class="scroller stack" tabindex="0" role="region" :aria-label="t('changes')">
    <header class="row">
      <p v-if="result" class="grow">
        <b>{{ describeTotals(voice, result) }}</b>
        <span class="soft"> · {{ describeBranch(voice, result) }}</span>
      </p>
      <p v-else :class="['grow', failure ? 'bad' : 'soft']" role="status">{{ failure || '…' }}</p>
      <button class="button" @click="refresh"><RefreshCw :size="14" />{{ t('refresh') }}</button>
    </header>
    <ChangedFileDiff
      v-for="(file, index) in result?.files"
      :key="`${file.status} ${file.path}`"
      :file
      :session="session.id"
      :starts-open="index < OPEN_FILES && !!file.diff && file.added + file.removed < 500"
    />
    <p v-if="result?.unlisted" class="soft">
      {{ voice.say('and-more', { count: result.unlisted }) }}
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
