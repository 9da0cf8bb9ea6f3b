<script setup lang="ts">
import { X } from 'lucide-vue-next';
import type { Session } from '#protocol';
import { labelOf } from '#wording';
import MarkdownText from '../../core/components/MarkdownText.vue';
import { voice } from '../../core/translation.js';
import { t } from './phrases.js';
import type { Consult } from './use-consult.js';

defineProps<{ consult: Consult; session: Session }>();
defineEmits<{ close: []; apply: [] }>();
</script>

<template>
  <article class="card padded stack" aria-live="polite">
    <header class="row">
      <b class="grow cut">{{ consult.question }}</b>
      <button
        class="button quiet icon"
        :aria-label="t(consult.state === 'asking' ? 'stop' : 'close')"
        @click="$emit('close')"
      >
        <X :size="16" />
      </button>
    </header>
    <p class="soft small">{{ voice.say('consult-from', { label: labelOf(session) }) }}</p>
    <MarkdownText :text="consult.text || '…'" />
    <div v-if="consult.closing" class="row">
      <p :class="['grow small', consult.state === 'failed' ? 'bad' : 'soft']">
        {{ consult.closing }}
      </p>
      <button
        v-if="consult.state === 'done' && session.control !== 'none'"
        class="button"
        @click="$emit('apply')"
      >
        {{ t('apply') }}
      </button>
    </div>
  </article>
</template>
