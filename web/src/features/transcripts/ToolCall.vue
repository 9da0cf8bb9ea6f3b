<script setup lang="ts">
import { ChevronRight } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { Message } from '#protocol';
import MessageText from './MessageText.vue';
import { t } from './phrases.js';

const { message } = defineProps<{
  message: Message;
  result?: Message;
  session: string;
  subagent?: string;
}>();
const kind = message.call?.kind;
const isOpen = ref(kind === 'plan' || (kind === 'edit' && message.text.length < 600));

const input = computed(() => message.text.slice(message.call ? message.call.name.length + 2 : 0));
const headline = computed(() => input.value.slice(0, 300).split('\n')[0]);
</script>

<template>
  <details :open="isOpen" @toggle="isOpen = ($event.target as HTMLDetailsElement).open">
    <summary class="row">
      <ChevronRight :size="14" />
      <b>{{ message.call?.name ?? t('result') }}</b>
      <span class="cut mono">{{ headline }}</span>
      <span v-if="result?.failed" class="tag bad">{{ t('failed') }}</span>
    </summary>
    <div v-if="isOpen" class="stack body">
      <MessageText v-if="kind === 'edit'" :message :session :subagent form="diff" />
      <slot v-else-if="message.call?.kind === 'subagent'" :id="message.call.id" name="subagent" />
      <MessageText
        v-else-if="kind === 'plan' || kind === 'todos'"
        :message
        :session
        :subagent
        :form="kind === 'plan' ? 'markdown' : 'plain'"
      />
      <MessageText v-else :message :session :subagent form="code" />
      <MessageText
        v-if="result?.text && (result.failed || !kind)"
        :message="result"
        :session
        :subagent
        form="code"
      />
    </div>
  </details>
</template>

<style scoped>
summary {
  gap: 6px;
  min-height: 26px;
  border-radius: 4px;
  color: var(--ink-soft);
  font-size: 13px;
  list-style: none;
  cursor: pointer;
}
summary:hover {
  color: var(--ink);
}
b {
  max-width: 60%;
  flex: none;
  font-weight: 600;
}
[open] > summary svg {
  rotate: 90deg;
}
.tag.bad {
  background: var(--bad-wash);
  color: var(--bad);
}
.body {
  gap: 6px;
  margin: 2px 0 8px 6px;
  padding-left: 13px;
  border-left: 1px solid var(--line);
}
</style>
