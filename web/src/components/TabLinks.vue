<script setup lang="ts">
import { t, type Word } from '../words.js';

defineProps<{
  label: string;
  base: string;
  tabs: readonly { path: string; name: Word }[];
  open: string;
}>();
</script>

<template>
  <nav class="tabs" :aria-label="label">
    <RouterLink
      v-for="{ path, name } in tabs"
      :key="path"
      :to="`${base}/${path}`"
      :aria-current="path === open ? 'page' : undefined"
      >{{ t(name) }}</RouterLink
    >
  </nav>
</template>
