<script setup lang="ts">
import { computed } from 'vue';

const { text } = defineProps<{ text: string }>();

/** Lines with the same sign are grouped, so that a long diff is still only a few elements. */
const runs = computed(() => text.match(/(?:^\+.*\n?)+|(?:^-.*\n?)+|^.*\n?/gm) ?? []);
</script>

<template>
  <pre
    class="block diff"
    tabindex="0"
  ><span v-for="(run, index) in runs" :key="index" :class="{ added: run[0] === '+', removed: run[0] === '-' }">{{ run }}</span></pre>
</template>

<style scoped>
.diff {
  padding: 6px 0;
}
span {
  display: block;
  padding: 0 10px;
}
.added {
  background: var(--good-wash);
  color: var(--good);
}
.removed {
  background: var(--bad-wash);
  color: var(--bad);
}
</style>
