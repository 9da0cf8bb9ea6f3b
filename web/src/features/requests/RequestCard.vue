<script setup lang="ts">
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import { getProposal } from '#features/proposals';
import { answerRequest, approveRequest, denyRequest } from '#features/requests';
import type { Choice, Proposal, WorkerRequest } from '#protocol';
import { progressPhrases, replacementPhrases, spelledOut } from '#wording';
import DiffText from '../../core/components/DiffText.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { connection } from '../../core/hub/socket.js';
import { age } from '../../core/state/clock.js';
import { toast } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';
import { t } from './phrases.js';

const TITLES = {
  permission: 'permission',
  question: 'question',
  plan: 'plan',
  trust: 'folder-trust',
  unknown: 'dialog',
} as const;
/** More lines than this may not fit the screen, so the card says how many there are. */
const MANY_LINES = 10;
/** A longer text would push the other cards off the screen. */
const FOLDED_FROM = { lines: 30, chars: 2000 };

const { request, folds } = defineProps<{
  request: WorkerRequest;
  /** A long one shows only its start, and offers no approval, until the person asks for all of it. */
  folds?: boolean;
}>();
const questions = request.questions ?? [];
const picked = ref(questions.map((): string[] => []));
const written = ref(questions.map(() => ''));
const reason = ref('');
const isSending = ref(false);

const isBlocked = computed(() => isSending.value || connection.value !== 'live');
const choices = computed(() =>
  picked.value.map((labels, at): Choice => written.value[at]!.trim() || labels),
);
const detail = computed(() => spelledOut(request.detail));
const lines = computed(() => detail.value.split('\n').length);
const isUnfolded = ref(false);
const isFolded = computed(
  () =>
    folds &&
    !isUnfolded.value &&
    request.kind !== 'question' &&
    (lines.value > FOLDED_FROM.lines || detail.value.length > FOLDED_FROM.chars),
);
const shown = computed(() =>
  isFolded.value
    ? `${detail.value
        .split('\n', MANY_LINES)
        .join('\n')
        .slice(0, FOLDED_FROM.chars / 4)}\n…`
    : detail.value,
);
const card = useTemplateRef('card');

async function unfold(): Promise<void> {
  isUnfolded.value = true;
  await nextTick();
  // The button that had the focus is gone.
  card.value?.querySelector('pre')?.focus({ preventScroll: true });
}

function pick(at: number, label: string): void {
  const labels = picked.value[at]!;
  const toggled = labels.includes(label)
    ? labels.filter((each) => each !== label)
    : [...labels, label];
  picked.value[at] = questions[at]!.multiple ? toggled : [label];
  written.value[at] = '';
}

/** The request is on show beside the button, so the click is the confirmation. */
async function settle(decided: Promise<Proposal>): Promise<void> {
  isSending.value = true;
  try {
    const { id } = await decided;
    const { code, steps } = await api.call(getProposal, { id, wait: 30 });
    // The reason for a denial is a step of its own, which can fail by itself.
    for (const step of steps.filter(({ state }, at) => at === 0 || state !== 'done'))
      toast(
        voice.value.tell(...progressPhrases(code, step)),
        step.state === 'done' ? 'good' : 'bad',
      );
  } finally {
    isSending.value = false;
  }
}
</script>

<template>
  <article ref="card" class="card padded stack request">
    <header class="row">
      <b class="kind">{{
        request.kind === 'permission' && request.tool ? request.tool : t(TITLES[request.kind])
      }}</b>
      <RouterLink :to="`/s/${request.session}`" class="grow">{{ request.label }}</RouterLink>
      <span class="soft small age">{{ age(request.since) }}</span>
      <span class="tag mono">{{ request.code }}</span>
    </header>

    <fieldset
      v-for="({ text, options, multiple }, at) in questions"
      :key="at"
      class="stack"
      :disabled="!may(answerRequest)"
    >
      <legend>{{ text }}</legend>
      <label v-for="({ label, description }, index) in options" :key="index" class="row">
        <input
          :type="multiple ? 'checkbox' : 'radio'"
          :name="`${request.code}-${at}`"
          :checked="!written[at] && picked[at]!.includes(label)"
          @change="pick(at, label)"
        />
        <span
          >{{ label }} <span class="soft small">{{ description }}</span></span
        >
      </label>
      <input
        v-if="!multiple && may(answerRequest)"
        v-model="written[at]"
        :placeholder="t('own-words')"
        :aria-label="t('own-words')"
      />
    </fieldset>
    <p v-for="(note, at) in replacementPhrases(request)" :key="at" class="bad">
      {{ voice.tell(note) }}
    </p>
    <p v-if="lines > MANY_LINES && !request.partial" class="soft small">
      {{ t('line-count', { lines }) }}
    </p>
    <DiffText
      v-if="request.replaces || /^(edit|write)$/i.test(request.tool ?? '')"
      :text="shown"
      class="whole"
    />
    <pre v-else-if="detail" class="block whole" tabindex="-1">{{ shown }}</pre>
    <button v-if="isFolded" class="button" @click="unfold">{{ t('show-all-of-it') }}</button>

    <p v-if="request.kind === 'unknown'" class="row wrap">
      <span class="grow soft small">{{
        t(request.terminal ? 'answer-in-terminal' : 'answer-at-the-desk')
      }}</span>
      <RouterLink v-if="request.terminal" :to="`/s/${request.session}/terminal`" class="button">{{
        t('open-terminal')
      }}</RouterLink>
    </p>
    <template v-else-if="may(approveRequest)">
      <div class="row wrap">
        <WriteButton
          v-if="request.kind === 'question'"
          class="primary"
          :confirms="request.detail"
          :disabled="isBlocked || choices.some(({ length }) => length === 0)"
          :run="() => settle(api.call(answerRequest, { code: request.code, choices }))"
        >
          {{ t('answer') }}
        </WriteButton>
        <WriteButton
          v-else-if="!isFolded"
          class="primary"
          :confirms="request.detail"
          :disabled="isBlocked || request.partial"
          :run="() => settle(api.call(approveRequest, { code: request.code }))"
        >
          {{ t('approve') }}
        </WriteButton>
        <WriteButton
          :confirms="request.detail"
          :disabled="isBlocked"
          :run="() => settle(api.call(denyRequest, { code: request.code, reason }))"
        >
          {{ t('deny') }}
        </WriteButton>
        <input
          v-if="request.kind === 'permission' || request.kind === 'plan'"
          v-model="reason"
          class="grow"
          :placeholder="t('reason-to-deny')"
          :aria-label="t('reason-to-deny')"
        />
      </div>
      <p v-if="request.kind !== 'question' && !isFolded" class="soft small">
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
