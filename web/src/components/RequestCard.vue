<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Proposal, WorkerRequest } from '#protocol';
import { progressPhrases } from '#text';
import { call, get } from '../hub/api.js';
import { canAct } from '../hub/identity.js';
import { connection } from '../hub/socket.js';
import { age } from '../state/clock.js';
import { toast } from '../state/toasts.js';
import { t, voice } from '../words.js';
import DiffText from './DiffText.vue';

const TITLES = {
  permission: 'Permission',
  question: 'Question',
  plan: 'Plan',
  trust: 'Folder trust',
} as const;

const { request } = defineProps<{ request: WorkerRequest }>();
const questions = request.questions ?? [];
const picked = ref(questions.map((): number[] => []));
const written = ref(questions.map(() => ''));
const reason = ref('');
const isSending = ref(false);

const isBlocked = computed(() => isSending.value || connection.value !== 'live');
const answers = computed(() =>
  picked.value.map((numbers, at) => written.value[at]!.trim() || numbers.join()),
);

function pick(at: number, number: number): void {
  const numbers = picked.value[at]!;
  const toggled = numbers.includes(number)
    ? numbers.filter((each) => each !== number)
    : [...numbers, number];
  picked.value[at] = questions[at]!.multiple ? toggled : [number];
  written.value[at] = '';
}

/** The request is on show beside the button, so the click is the confirmation. */
async function settle(verb: 'approve' | 'deny' | 'answer', body: object = {}): Promise<void> {
  isSending.value = true;
  try {
    const { id } = await call<Proposal>('POST', `requests/${request.code}/${verb}`, body);
    const { code, steps } = await get<Proposal>(`proposals/${id}`, { wait: 30 });
    toast(
      voice.value.tell(...progressPhrases(code, steps[0]!)),
      steps[0]!.state === 'done' ? 'good' : 'bad',
    );
  } finally {
    isSending.value = false;
  }
}
</script>

<template>
  <article class="card padded stack request">
    <header class="row">
      <b class="kind">{{
        request.kind === 'permission' && request.tool ? request.tool : t(TITLES[request.kind])
      }}</b>
      <RouterLink :to="`/s/${request.session}`" class="grow cut">{{ request.label }}</RouterLink>
      <span class="soft small age">{{ age(request.since) }}</span>
      <span class="tag mono">{{ request.code }}</span>
    </header>

    <fieldset
      v-for="({ text, options, multiple }, at) in questions"
      :key="at"
      class="stack"
      :disabled="!canAct"
    >
      <legend>{{ text }}</legend>
      <label v-for="({ label, description }, index) in options" :key="index" class="row">
        <input
          :type="multiple ? 'checkbox' : 'radio'"
          :name="`${request.code}-${at}`"
          :checked="!written[at] && picked[at]!.includes(index + 1)"
          @change="pick(at, index + 1)"
        />
        <span
          >{{ label }} <span class="soft small">{{ description }}</span></span
        >
      </label>
      <input
        v-if="!multiple && canAct"
        v-model="written[at]"
        :placeholder="t('Or in your own words')"
        :aria-label="t('Or in your own words')"
      />
    </fieldset>
    <DiffText v-if="request.tool === 'Edit' || request.tool === 'Write'" :text="request.detail" />
    <pre v-else-if="request.detail" class="block" tabindex="0">{{ request.detail }}</pre>

    <template v-if="canAct">
      <div class="row wrap">
        <button
          v-if="request.kind === 'question'"
          class="button primary"
          :disabled="isBlocked || answers.includes('')"
          @click="settle('answer', { answer: answers.join(';') })"
        >
          {{ t('Answer') }}
        </button>
        <button
          v-else
          class="button primary"
          :disabled="isBlocked || request.partial"
          @click="settle('approve')"
        >
          {{ t('Approve') }}
        </button>
        <button class="button" :disabled="isBlocked" @click="settle('deny', { reason })">
          {{ t('Deny') }}
        </button>
        <input
          v-if="request.kind === 'permission' || request.kind === 'plan'"
          v-model="reason"
          class="grow"
          :placeholder="t('Reason to deny')"
          :aria-label="t('Reason to deny')"
        />
      </div>
      <p v-if="request.kind !== 'question'" class="soft small">
        {{ voice.say(request.partial ? 'request-too-large' : `effect-${request.kind}`) }}
      </p>
    </template>
  </article>
</template>

<style scoped>
.request {
  box-shadow: inset 3px 0 var(--waiting);
}
.kind {
  max-width: 50%;
  color: var(--waiting);
}
.age {
  flex: none;
}
fieldset {
  gap: 6px;
  padding: 0;
  border: 0;
}
legend {
  padding: 0 0 6px;
  font-weight: 550;
}
</style>
