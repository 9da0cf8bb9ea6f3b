<script setup lang="ts">
import { CalendarClock, X } from 'lucide-vue-next';
import { ToggleGroupItem, ToggleGroupRoot } from 'reka-ui';
import { computed, onScopeDispose, reactive, ref } from 'vue';
import { consultFooter, type ConsultPart } from '#features/consult';
import type { Session } from '#protocol';
import LaterFields from '../../components/LaterFields.vue';
import MarkdownText from '../../components/MarkdownText.vue';
import MessageBox from '../../components/MessageBox.vue';
import WriteButton from '../../components/WriteButton.vue';
import { filledIn, sessionPath, stream } from '../../hub/api.js';
import { timeZone } from '../../hub/identity.js';
import { connection } from '../../hub/socket.js';
import { isGoingAhead, propose } from '../../state/confirmation.js';
import { sendDraft, useDraft } from '../../state/drafts.js';
import { can, sessions } from '../../state/fleet.js';
import { explain } from '../../state/toasts.js';
import { t, voice } from '../../words.js';

interface Answer {
  question: string;
  text: string;
  state: 'asking' | 'answered' | 'failed';
  closing?: string;
}

const { session } = defineProps<{ session: Session }>();
const mode = ref<'ask' | 'send'>(session.control === 'none' ? 'ask' : 'send');
const text = useDraft(session.id);
const interrupt = ref(false);
const later = reactive({ check: '', when: '' });
const hasOptions = ref(false);
const also = ref<string[]>([]);
const answer = ref<Answer>();
let asking: AbortController | undefined;

const isWorking = computed(() => ['busy', 'waiting', 'stalled'].includes(session.status));
const others = computed(() =>
  [...sessions.value.values()]
    .filter(
      ({ id, control, worker }) =>
        id !== session.id &&
        worker &&
        (control === 'tmux' || control === 'native') &&
        !also.value.includes(id),
    )
    .slice(0, 100),
);

async function submit(): Promise<void> {
  if (mode.value === 'ask') return void ask();
  const body = {
    text: text.value,
    also: also.value,
    interrupt: isWorking.value && interrupt.value,
    ...(hasOptions.value && filledIn({ ...later, timeZone: timeZone.value })),
  };
  if (isGoingAhead(await propose(sessionPath(session.id, '/send'), body)))
    [text.value, also.value, later.when] = ['', [], ''];
}

async function ask(): Promise<void> {
  stop();
  asking = new AbortController();
  answer.value = { question: text.value, text: '', state: 'asking' };
  const current = answer.value;
  const { signal } = asking;
  await sendDraft(text, () =>
    // A question that the person stopped has not failed.
    hear(current, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    }),
  ).catch((error: unknown) => Object.assign(current, { state: 'failed', closing: explain(error) }));
}

async function hear(current: Answer, signal: AbortSignal): Promise<void> {
  const path = sessionPath(session.id, '/ask');
  for await (const part of stream<ConsultPart>(path, { question: current.question }, signal)) {
    if ('text' in part) current.text += part.text;
    if ('usage' in part)
      Object.assign(current, {
        state: 'answered',
        closing: voice.value.tell(...consultFooter(part)),
      });
  }
}

function apply({ question, text: advice }: Answer): void {
  [mode.value, text.value] = [
    'send',
    `${voice.value.say('apply-text', { question })}\n\n${advice}`,
  ];
  stop();
}

function stop(): void {
  asking?.abort();
  answer.value = undefined;
}

function addTarget(event: Event): void {
  const select = event.target as HTMLSelectElement;
  also.value.push(select.value);
  select.value = '';
}

onScopeDispose(stop);
</script>

<template>
  <article v-if="answer" class="card padded stack" aria-live="polite">
    <header class="row">
      <b class="grow cut">{{ answer.question }}</b>
      <button
        class="button quiet icon"
        :aria-label="t(answer.state === 'asking' ? 'Stop' : 'Close')"
        @click="stop"
      >
        <X :size="16" />
      </button>
    </header>
    <p class="soft small">{{ voice.say('consult-from', { label: session.handle }) }}</p>
    <MarkdownText :text="answer.text || '…'" />
    <div v-if="answer.closing" class="row">
      <p :class="['grow small', answer.state === 'failed' ? 'bad' : 'soft']">
        {{ answer.closing }}
      </p>
      <button
        v-if="answer.state === 'answered' && session.control !== 'none'"
        class="button"
        @click="apply(answer)"
      >
        {{ t('Apply') }}
      </button>
    </div>
  </article>
  <form class="stack composer">
    <MessageBox
      v-model="text"
      :label="
        t(
          mode === 'ask'
            ? 'Ask a read-only copy. The session is not disturbed.'
            : 'A message to type into the session',
        )
      "
    />
    <LaterFields
      v-if="hasOptions && mode === 'send'"
      v-model:check="later.check"
      v-model:when="later.when"
      :host="session.host"
    />
    <div class="row wrap">
      <ToggleGroupRoot
        v-if="session.control !== 'none' && can(session, 'consult')"
        :model-value="mode"
        type="single"
        class="tabs"
        :aria-label="t('Ask or send')"
        @update:model-value="mode = ($event as typeof mode) || mode"
      >
        <ToggleGroupItem value="send">{{ t('Send') }}</ToggleGroupItem>
        <ToggleGroupItem value="ask">{{ t('Ask') }}</ToggleGroupItem>
      </ToggleGroupRoot>
      <template v-if="mode === 'send'">
        <button
          type="button"
          class="button quiet icon"
          :aria-label="t('Later, or with a check')"
          :aria-expanded="hasOptions"
          @click="hasOptions = !hasOptions"
        >
          <CalendarClock :size="16" />
        </button>
        <select
          v-if="others.length > 0"
          class="also"
          :aria-label="t('Also to…')"
          @change="addTarget"
        >
          <option value="">{{ t('Also to…') }}</option>
          <option v-for="{ id, host, name } in others" :key="id" :value="id">
            {{ host }} · {{ name }}
          </option>
        </select>
        <button
          v-for="id in also"
          :key="id"
          type="button"
          class="button small"
          @click="also = also.filter((each) => each !== id)"
        >
          {{ sessions.get(id)?.name }}<X :size="13" />
        </button>
        <label v-if="isWorking" class="row soft small"
          ><input v-model="interrupt" type="checkbox" />{{ t('Interrupt first') }}</label
        >
      </template>
      <WriteButton
        submits
        class="primary go"
        :disabled="!text.trim() || connection !== 'live'"
        :run="submit"
      >
        {{ t(mode === 'ask' ? 'Ask now' : 'Review') }}
      </WriteButton>
    </div>
  </form>
</template>

<style scoped>
.composer {
  gap: 8px;
}
.also {
  width: 104px;
  border-color: transparent;
  background: var(--page);
  color: var(--ink-soft);
  font-size: 13px;
}
.go {
  margin-left: auto;
}
@media (max-width: 760px) {
  .composer label {
    order: 1;
  }
}
</style>
