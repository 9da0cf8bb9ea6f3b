<script setup lang="ts">
import type { FileChange } from '#protocol';
import { describeEffect } from '#wording';
import DiffText from '../../core/components/DiffText.vue';
import { voice } from '../../core/translation.js';

/** Once confirmed, the diffs are folded away, so that the result is in view. */
defineProps<{ files: FileChange[]; open: boolean }>();
</script>

<template>
  <template v-for="(file, index) in files" :key="index">
    <p v-if="file.sameAs" class="small">{{ describeEffect(voice, file) }}</p>
    <details v-else :open>
      <summary class="small">{{ describeEffect(voice, file) }}</summary>
      <DiffText :text="file.diff" :class="{ whole: open }" />
    </details>
  </template>
</template>
