<script setup lang="ts">
import type { FileChange } from '#protocol';
import { voice } from '../words.js';
import DiffText from './DiffText.vue';

/** Once confirmed, the diffs are folded away, so that the result is in view. */
defineProps<{ files: FileChange[]; open: boolean }>();
</script>

<template>
  <details v-for="({ effect, path, diff }, index) in files" :key="index" :open>
    <summary class="small">{{ voice.say(`file-${effect}`, { path }) }}</summary>
    <DiffText :text="diff" :class="{ whole: open }" />
  </details>
</template>
