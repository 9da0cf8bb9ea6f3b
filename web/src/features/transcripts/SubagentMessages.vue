<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core';
import { ref, shallowRef } from 'vue';
import { readMessages } from '#features/transcripts';
import { LIMITS, type MessagePage } from '#protocol';
import { api } from '../../core/hub/api.js';
import { sessions } from '../../core/state/fleet.js';
import { explain } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';
import { t } from './phrases.js';

const { session, subagent } = defineProps<{ session: string; subagent: string }>();
const page = shallowRef<MessagePage>();
const failure = ref('');
let last = 50;

async function load(): Promise<void> {
  try {
    const fetched = await api.call(readMessages, { session, subagent, last });
    if (
      fetched.cursor !== page.value?.cursor ||
      fetched.messages.length > page.value.messages.length
    )
      page.value = fetched;
    failure.value = '';
  } catch (error) {
    failure.value = explain(error);
  }
}

async function loadEarlier(): Promise<void> {
  const { messages } = page.value!;
  const earlier = await api.call(readMessages, {
    session,
    subagent,
    last: 50,
    before: messages[0]?.id,
  });
  page.value = { ...earlier, messages: [...earlier.messages, ...messages] };
  last = Math.min(page.value.messages.length, LIMITS.pageMessages);
}

void load();
// No event announces a subagent's own file, so it is asked for again while the session works.
useIntervalFn(() => sessions.value.get(session)?.status === 'busy' && void load(), 2000);
</script>

<template>
  <button v-if="page?.earlier" class="button quiet" @click="loadEarlier">
    {{ t('earlier-messages') }}
  </button>
  <slot v-if="page?.messages.length" :messages="page.messages" />
  <slot v-else-if="page && !failure" name="empty">
    <p class="soft small">{{ voice.say('no-reply-yet') }}</p>
  </slot>
  <p v-if="failure" class="bad small" role="alert">{{ failure }}</p>
</template>
