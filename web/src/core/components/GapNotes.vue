<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core';
import type { Gap } from '#protocol';
import { voice } from '../translation.js';

const { gaps } = defineProps<{ gaps: Gap[] }>();
const emit = defineEmits<{ retry: [] }>();

useIntervalFn(
  () => gaps.some(({ reason }) => reason.key === 'gap-indexing') && emit('retry'),
  3000,
);
</script>

<template>
  <div v-if="gaps.length > 0" class="gaps small" role="status">
    <p v-for="{ host, reason } in gaps" :key="host + reason.key">{{ voice.tell(reason) }}</p>
  </div>
</template>

<style scoped>
.gaps {
  padding: 8px 12px;
  border-radius: var(--radius);
  background: var(--waiting-wash);
  color: var(--waiting);
}
</style>
