<script setup lang="ts">
import { computed } from 'vue';
import type { Message } from '#protocol';
import MessageText from './MessageText.vue';
import SubagentMessages from './SubagentMessages.vue';
import ToolCall from './ToolCall.vue';

const { messages } = defineProps<{
  messages: Message[];
  session: string;
  subagent?: string;
  found?: string;
}>();

/** A result is folded into its call, unless that call is no longer in the window. */
const items = computed(() => {
  const results = new Map(messages.map((message) => [message.resultOf, message]));
  const calls = new Set(messages.flatMap(({ call }) => call?.id ?? []));
  return messages
    .filter(({ resultOf }) => resultOf === undefined || !calls.has(resultOf))
    .map((message) => ({ message, result: message.call && results.get(message.call.id) }));
});
</script>

<template>
  <div class="messages">
    <div
      v-for="{ message, result } in items"
      :key="message.id"
      :data-message="message.id"
      :class="[message.role, { bad: message.failed && message.role === 'system' }]"
      :aria-current="message.id === found || undefined"
    >
      <ToolCall v-if="message.role === 'tool'" :message :result :session :subagent>
        <template #subagent="{ id }">
          <SubagentMessages :session :subagent="id">
            <template #default="{ messages: own }">
              <MessageList :messages="own" :session :subagent="id" />
            </template>
            <!-- A subagent that left no file still has its result. The call itself shows a failure. -->
            <template v-if="result?.text && !result.failed" #empty>
              <MessageText :message="result" :session :subagent form="markdown" />
            </template>
          </SubagentMessages>
        </template>
      </ToolCall>
      <details v-else-if="message.role === 'system' && message.text.length > 300">
        <summary class="cut">{{ message.text.slice(0, 200) }}</summary>
        <MessageText :message :session :subagent form="plain" />
      </details>
      <MessageText
        v-else
        :message
        :session
        :subagent
        :form="message.role === 'assistant' ? 'markdown' : 'plain'"
      />
    </div>
  </div>
</template>

<style scoped>
.messages {
  display: grid;
  gap: 2px;
}
.user {
  justify-self: end;
  max-width: 88%;
  margin: 14px 0 8px;
  padding: 8px 12px;
  border-radius: 12px 12px 4px;
  background: var(--accent-wash);
}
.assistant {
  margin: 8px 0;
}
[aria-current] {
  border-radius: 6px;
  outline: 2px solid var(--waiting);
  outline-offset: 4px;
  scroll-margin-top: 80px;
}
.system {
  margin: 6px 0;
  font-size: 12.5px;
}
.system:not(.bad) {
  color: var(--ink-soft);
}
</style>
