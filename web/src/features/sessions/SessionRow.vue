<script setup lang="ts">
import { GitBranch, Pin } from 'lucide-vue-next';
import { computed } from 'vue';
import { problemOf, type Session } from '#protocol';
import { activeTodo, gistOf, promptBesideTitle, titleOf, todoProgress } from '#wording';
import StatusBadge from '../../core/components/StatusBadge.vue';
import { grouping } from '../../core/state/preferences.js';
import { voice } from '../../core/translation.js';
import { t } from './phrases.js';

const { session } = defineProps<{ session: Session }>();

const title = computed(() => titleOf(session));
const problem = computed(() => problemOf(session));
const progress = computed(() => todoProgress(voice.value, session.todos));
const task = computed(() => promptBesideTitle(session) ?? activeTodo(session.todos));
/** It leaves out what the heading or the name already says. */
const place = computed(() =>
  [session.host, session.project, session.agent]
    .filter((each) => each !== session[grouping.value] && each !== title.value)
    .join(' · '),
);
</script>

<template>
  <RouterLink :to="`/s/${session.id}`" class="session">
    <StatusBadge :session class="badge" />
    <span class="row name">
      <b class="cut">{{ title }}</b>
      <Pin v-if="session.pinned" :size="13" class="soft" :aria-label="t('pinned')" />
    </span>
    <span class="row soft small place">
      <span class="cut">{{ place }}</span>
      <template v-if="session.branch"
        ><GitBranch :size="12" /><span class="cut branch">{{ session.branch }}</span></template
      >
    </span>
    <span v-if="task || progress" class="row task">
      <span v-if="progress" class="tag">{{ progress }}</span>
      <span class="cut">{{ task }}</span>
    </span>
    <span v-if="problem" class="cut bad small reply">{{ gistOf(problem, 200) }}</span>
    <span v-else :class="['cut soft small reply', { mono: session.tool }]">{{
      session.tool ?? session.reply
    }}</span>
  </RouterLink>
</template>

<style scoped>
.session {
  display: grid;
  grid-template:
    'badge name task' auto 'badge place reply' auto / minmax(150px, max-content)
    minmax(200px, 34%) 1fr;
  align-items: center;
  column-gap: 16px;
  padding: 6px 14px;
  color: inherit;
  outline-offset: -2px;
}
.session:hover {
  background: var(--sunken);
}
.badge {
  grid-area: badge;
}
.name {
  grid-area: name;
}
.name b {
  font-weight: 600;
}
.place {
  grid-area: place;
  gap: 4px;
}
.branch {
  flex-shrink: 2;
}
.task {
  grid-area: task;
}
.reply {
  grid-area: reply;
}

@media (width > 1000px) {
  /* A title that is the only prompt so far may be long, and has the room. */
  .session:not(:has(.task)) .name {
    grid-column: name / task;
  }
}
@media (max-width: 1000px) {
  .session {
    grid-template: 'name badge' 'place place' 'task task' 'reply reply' / 1fr auto;
    padding: 10px 12px;
  }
}
</style>
