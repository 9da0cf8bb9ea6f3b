<script setup lang="ts">
import { computed, ref } from 'vue';
import type { UsageGroup } from '#features/usage';
import { compact } from '#text';
import { voice } from '../../core/translation.js';
import { inFigures, partsOf, sizeOf, type Measure } from './measures.js';

const DAY_MS = 86_400_000;
const MOST_DAYS = 366;

const { days, since, measure } = defineProps<{
  days: UsageGroup[];
  since?: string;
  measure: Measure;
}>();
const pointedAt = ref<UsageGroup>();

/** A day with no usage has a column too, so that the axis is time. */
const columns = computed(() => {
  const used = new Map(days.map((group) => [group.key, group]));
  const today = Date.parse(new Date().toLocaleDateString('sv-SE'));
  const last = Math.max(today, Date.parse(days.at(-1)!.key));
  const count = Math.min((last - Date.parse(since ?? days[0]!.key)) / DAY_MS + 1, MOST_DAYS);
  return Array.from({ length: count }, (_, index) => {
    const day = new Date(last - (count - 1 - index) * DAY_MS).toISOString().slice(0, 10);
    return { day, group: used.get(day) };
  });
});
const tallest = computed(() =>
  Math.max(...columns.value.map(({ group }) => (group ? sizeOf(group, measure) : 0))),
);
const told = computed(() => days.find(({ key }) => key === pointedAt.value?.key) ?? days.at(-1)!);
</script>

<template>
  <section class="card padded stack">
    <header class="row">
      <h2 class="grow">{{ voice.say('by-day') }}</h2>
      <span class="soft small">{{ told.key }} · {{ inFigures(told) }}</span>
    </header>
    <span class="soft small peak">{{
      measure === 'tokens' ? compact(tallest) : `$${tallest.toFixed(2)}`
    }}</span>
    <div class="chart" role="list" :style="{ gap: columns.length > 60 ? 0 : '3px' }">
      <div
        v-for="{ day, group } in columns"
        :key="day"
        :role="group && 'listitem'"
        :aria-label="group && `${day}: ${inFigures(group)}`"
        class="column"
        @pointerenter="pointedAt = group ?? pointedAt"
      >
        <i
          v-for="{ colour, size } in group ? partsOf(group, measure) : []"
          :key="colour"
          :style="{ background: colour, height: `${(size / (tallest || 1)) * 100}%` }"
        />
      </div>
    </div>
    <p class="row soft small">
      <span class="grow">{{ columns[0]!.day }}</span><span>{{ columns.at(-1)!.day }}</span>
    </p>
  </section>
</template>

<style scoped>
.peak {
  margin-bottom: -10px;
}
.chart {
  display: flex;
  height: 180px;
  margin-bottom: -6px;
  border-top: 1px dashed var(--line);
  border-bottom: 1px solid var(--line-strong);
}
.column {
  display: flex;
  flex: 1;
  flex-direction: column-reverse;
  align-items: center;
}
.column:hover {
  background: var(--sunken);
}
i {
  width: min(100%, 56px);
}
</style>
