<script setup lang="ts">
import { useClipboard } from '@vueuse/core';
import { Check, Copy } from 'lucide-vue-next';
import { t } from '../translation.js';

defineProps<{ text: string }>();
const { copy, copied } = useClipboard();
</script>

<template>
  <div class="row block">
    <code class="grow">{{ text }}</code>
    <button class="button quiet icon" :aria-label="t('copy')" @click="copy(text)">
      <component :is="copied ? Check : Copy" :size="15" />
    </button>
  </div>
</template>
