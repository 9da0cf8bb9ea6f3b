<script setup lang="ts">
import { computed } from 'vue';
import { problemOf, type Session } from '#protocol';
import { describeProblem, hasBackgroundWork, isToldByProblem } from '#wording';
import { age } from '../state/clock.js';
import { t, voice } from '../translation.js';

const { session } = defineProps<{ session: Session }>();

/** A problem takes the place of a status that would look better than the session is. */
const standing = computed(() => {
  const { status, cutOff } = session;
  const problem = problemOf(session);
  if (problem && (isToldByProblem(session) || status === 'ended')) {
    const mayPass = problem.kind === 'retrying' || problem.kind === 'limited';
    return { words: describeProblem(voice.value, problem), tone: mayPass ? 'held-up' : 'failed' };
  }
  if (hasBackgroundWork(session)) return { words: t('in-background'), tone: 'background' };
  return status === 'ended' && cutOff
    ? { words: t('cut-off'), tone: 'failed' }
    : { words: t(status) };
});
</script>

<template>
  <span :class="['status', session.status, standing.tone]">
    <i />{{ standing.words }}
    <span v-if="standing.tone !== 'held-up'" class="soft">{{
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
.background {
  color: var(--busy);
}
.held-up {
  color: var(--waiting);
}
.stalled,
.offline,
.failed {
  color: var(--bad);
}
.ended i,
.offline i {
  border: 1.5px solid;
  background: none;
}
</style>
