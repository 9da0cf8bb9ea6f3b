<script setup lang="ts">
import type { Session } from '#protocol';
import { age } from '../state/clock.js';
import { t } from '../translation.js';

defineProps<{ session: Session }>();
</script>

<template>
  <span :class="['status', session.status]">
    <i />{{ t(session.status) }}
    <span class="soft">{{
      age((session.status === 'offline' && session.lastSeenAt) || session.updatedAt)
    }}</span>
  </span>
</template>

<style scoped>
.status {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  color: var(--ink-soft);
  font-size: 12.5px;
  font-weight: 550;
  white-space: nowrap;
}
.soft {
  font-weight: 400;
}
i {
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: currentcolor;
}
.waiting {
  color: var(--waiting);
}
.busy {
  color: var(--busy);
}
.idle {
  color: var(--good);
}
.stalled,
.offline {
  color: var(--bad);
}
.ended i,
.offline i {
  border: 1.5px solid;
  background: none;
}
</style>
