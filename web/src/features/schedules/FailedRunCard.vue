<script setup lang="ts">
import { summaryOfSchedule, type Schedule } from '#features/schedules';
import { voice } from '../../core/translation.js';
import RunFailure from './RunFailure.vue';

defineProps<{ schedule: Schedule }>();
</script>

<template>
  <article class="card padded stack failed-run">
    <p>
      <b>{{ voice.say('from-schedule', schedule) }}</b> {{ summaryOfSchedule(schedule) }}
    </p>
    <RunFailure :code="schedule.code" :failure="schedule.failure!" />
  </article>
</template>

<style scoped>
.failed-run {
  box-shadow: inset 3px 0 var(--bad);
  overflow-wrap: anywhere;
}
</style>
