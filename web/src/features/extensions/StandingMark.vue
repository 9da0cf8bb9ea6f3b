<script setup lang="ts">
import { Check, CircleDashed, CirclePause, EqualNot, Trash2 } from 'lucide-vue-next';
import type { Standing } from '#features/extensions';
import { t } from './phrases.js';

defineProps<{ standing: Standing; count?: number; spelled?: boolean }>();

const ICONS = {
  enabled: Check,
  different: EqualNot,
  disabled: CirclePause,
  removed: Trash2,
  missing: CircleDashed,
};
</script>

<template>
  <span :class="['mark', standing]" :title="t(standing)">
    <component :is="ICONS[standing]" :size="14" />{{ count }}
    <span :class="{ unseen: !spelled }">{{ t(standing) }}</span>
  </span>
</template>

<style scoped>
.mark {
  position: relative;
  display: inline-flex;
  align-items: center;
  gap: 3px;
  color: var(--ink-soft);
  font-size: 12.5px;
  white-space: nowrap;
}
.enabled {
  color: var(--good);
}
.different {
  color: var(--bad);
}
.disabled {
  color: var(--waiting);
}
</style>
