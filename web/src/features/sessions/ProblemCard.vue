<script setup lang="ts">
import { computed } from 'vue';
import { problemOf, type Session } from '#protocol';
import { describeProblem, labelAndTopicOf, promptBesideTitle, spelledOut } from '#wording';
import { age } from '../../core/state/clock.js';
import { voice } from '../../core/translation.js';
import CheckRemedies from '../checks/CheckRemedies.vue';

const { session } = defineProps<{
  session: Session;
  /** Away from the session's own page, the card says which session and prompt it is about. */
  isNamed?: boolean;
}>();
const problem = computed(() => problemOf(session));
</script>

<template>
  <article v-if="problem" class="card padded stack problem">
    <header class="row">
      <b class="bad kind">{{ describeProblem(voice, problem) }}</b>
      <template v-if="isNamed">
        <RouterLink :to="`/s/${session.id}`" class="grow">{{
          labelAndTopicOf(session)
        }}</RouterLink>
        <span class="soft small kind">{{ age(session.updatedAt) }}</span>
      </template>
    </header>
    <p v-if="isNamed && promptBesideTitle(session)" class="cut">{{ promptBesideTitle(session) }}</p>
    <!-- The box is reversed so that it starts scrolled to the end, where the cause is. -->
    <div v-if="problem.text" class="output" tabindex="0">
      <pre class="block whole">{{ spelledOut(problem.text) }}</pre>
    </div>
    <CheckRemedies
      v-if="problem.kind === 'check-failed' && problem.code"
      :session
      :code="problem.code"
    />
  </article>
</template>

<style scoped>
.problem {
  box-shadow: inset 3px 0 var(--bad);
}
.kind {
  flex: none;
}
.output {
  display: flex;
  flex-direction: column-reverse;
  max-height: 9em;
  overflow: auto;
}
.output pre {
  flex: none;
}
</style>
