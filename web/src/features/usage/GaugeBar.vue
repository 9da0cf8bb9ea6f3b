<script setup lang="ts">
const NEARLY_FULL = 0.8;

defineProps<{ fraction: number }>();
</script>

<template>
  <div class="bar">
    <i
      :style="{
        background: fraction > NEARLY_FULL ? 'var(--bad)' : 'var(--accent)',
        width: `${fraction * 100}%`,
      }"
    />
  </div>
</template>
