<script setup lang="ts">
import { computed, ref } from 'vue';
import { readMessage } from '#features/transcripts';
import type { Message } from '#protocol';
import DiffText from '../../core/components/DiffText.vue';
import MarkdownText from '../../core/components/MarkdownText.vue';
import { api } from '../../core/hub/api.js';
import { t } from './phrases.js';

const { message, session, subagent } = defineProps<{
  message: Message;
  session: string;
  subagent?: string;
  form: 'markdown' | 'plain' | 'code' | 'diff';
}>();
const fetched = ref('');
const text = computed(() => message.text + fetched.value);
const missing = computed(() => (message.length ?? 0) - text.value.length);

async function fetchMore(): Promise<void> {
  const from = text.value.length;
  const slice = await api.call(readMessage, { session, message: message.id, from, subagent });
  if (from === text.value.length) fetched.value += slice.text;
}
</script>

<template>
  <MarkdownText v-if="form === 'markdown'" :text />
  <DiffText v-else-if="form === 'diff'" :text="text.slice(text.indexOf('\n') + 1)" />
  <pre v-else-if="form === 'code'" class="block" tabindex="0">{{ text }}</pre>
  <p v-else class="plain">{{ text }}</p>
  <button v-if="missing > 0" class="link small" @click="fetchMore">
    {{ t('more-characters', { count: missing }) }}
  </button>
</template>

<style scoped>
.plain {
  white-space: pre-wrap;
}
.link {
  justify-self: start;
}
</style>
