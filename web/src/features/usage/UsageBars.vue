<script setup lang="ts">
import { computed, ref } from 'vue';
import type { UsageGroup } from '#features/usage';
import { inFigures, partsOf, sizeOf, type Measure } from './measures.js';
import { t } from './phrases.js';

const { groups, measure } = defineProps<{
  title: string;
  groups: UsageGroup[];
  measure: Measure;
}>();
const rows = ref(6);
const sorted = computed(() => groups.toSorted((a, b) => sizeOf(b, measure) - sizeOf(a, measure)));
const longest = computed(() => sizeOf(sorted.value[0]!, measure) || 1);
</script>

<template>
  <section class="card padded stack">
    <h2>{{ title }}</h2>
    <div v-for="group in sorted.slice(0, rows)" :key="group.key">
      <p class="row">
        <RouterLink v-if="group.session" :to="`/s/${group.session}`" class="grow cut">{{
          group.label
        }}</RouterLink>
        <span v-else class="grow cut">{{ group.label }}</span>
        <span class="soft small figure">{{ inFigures(group) }}</span>
      </p>
      <div class="bar">
        <i
          v-for="{ colour, size } in partsOf(group, measure)"
          :key="colour"
          :style="{ background: colour, width: `${(size / longest) * 100}%` }"
        />
      </div>
    </div>
    <p v-if="groups.length > rows">
      <button class="link small" @click="rows *= 3">{{ t('show-more') }}</button>
    </p>
  </section>
</template>
