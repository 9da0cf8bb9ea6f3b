<script setup lang="ts">
import { computed } from 'vue';
import { STANDINGS, type MatrixCell } from '#features/extensions';
import { grouped } from '#protocol';
import StandingMark from './StandingMark.vue';

const { cells } = defineProps<{ cells: MatrixCell[] }>();
const alike = computed(() => grouped(cells, ({ standing }) => standing));
</script>

<template>
  <span class="counts">
    <StandingMark
      v-for="standing in STANDINGS.filter((each) => alike.has(each))"
      :key="standing"
      :standing
      :count="alike.get(standing)!.length"
    />
  </span>
</template>

<style scoped>
.counts {
  display: inline-flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: 0 8px;
}
</style>
