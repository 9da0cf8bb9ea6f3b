<script setup lang="ts">
import { CalendarClock, X } from 'lucide-vue-next';
import { ToggleGroupItem, ToggleGroupRoot } from 'reka-ui';
import { computed, reactive, ref } from 'vue';
import { proposeSend } from '#features/send';
import type { Session } from '#protocol';
import { snippet } from '#text';
import { titleOf } from '#wording';
import MessageBox from '../../core/components/MessageBox.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api, filledIn } from '../../core/hub/api.js';
import { timeZone } from '../../core/hub/identity.js';
import { connection } from '../../core/hub/socket.js';
import { useDraft } from '../../core/state/drafts.js';
import { can, isWorking, sessions } from '../../core/state/fleet.js';
import { voice } from '../../core/translation.js';
import ConsultCard from '../consult/ConsultCard.vue';
import { useConsult, type Consult } from '../consult/use-consult.js';
import { isGoingAhead, propose } from '../proposals/confirmation.js';
import LaterFields from '../run/LaterFields.vue';
import { t } from './phrases.js';

const { session } = defineProps<{ session: Session }>();
const mode = ref<'ask' | 'send'>(session.control === 'none' ? 'ask' : 'send');
const text = useDraft(session.id);
const interrupt = ref(false);
const later = reactive({ check: '', when: '' });
const hasOptions = ref(false);
const also = ref<string[]>([]);
const { consult, ask, stop } = useConsult(session.id, text);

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
  const input = {
    session: session.id,
    text: text.value,
    also: also.value,
    interrupt: isWorking(session) && interrupt.value,
    ...(hasOptions.value && filledIn({ ...later, timeZone: timeZone.value })),
  };
  if (isGoingAhead(await propose(api.call(proposeSend, input))))
    [text.value, also.value, later.when] = ['', [], ''];
}

function apply({ question, text: advice }: Consult): void {
  [mode.value, text.value] = [
    'send',
    `${voice.value.say('apply-text', { question })}\n\n${advice}`,
  ];
  stop();
}

function addTarget(event: Event): void {
  const select = event.target as HTMLSelectElement;
  also.value.push(select.value);
  select.value = '';
}
</script>

<template>
  <ConsultCard v-if="consult" :consult :session @close="stop" @apply="apply(consult)" />
  <form class="stack composer">
    <MessageBox v-model="text" :label="t(mode === 'ask' ? 'ask-hint' : 'send-hint')" />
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
        :aria-label="t('ask-or-send')"
        @update:model-value="mode = ($event as typeof mode) || mode"
      >
        <ToggleGroupItem value="send">{{ t('send') }}</ToggleGroupItem>
        <ToggleGroupItem value="ask">{{ t('ask') }}</ToggleGroupItem>
      </ToggleGroupRoot>
      <template v-if="mode === 'send'">
        <button
          type="button"
          class="button quiet icon"
          :aria-label="t('later-or-check')"
          :aria-expanded="hasOptions"
          @click="hasOptions = !hasOptions"
        >
          <CalendarClock :size="16" />
        </button>
        <select
          v-if="others.length > 0"
          class="also"
          :aria-label="t('also-to')"
          @change="addTarget"
        >
          <option value="">{{ t('also-to') }}</option>
          <option v-for="other in others" :key="other.id" :value="other.id">
            {{ other.host }} · {{ snippet(titleOf(other), 40) }}
          </option>
        </select>
        <button
          v-for="id in also"
          :key="id"
          type="button"
          class="button small"
          @click="also = also.filter((each) => each !== id)"
        >
          {{ sessions.has(id) ? snippet(titleOf(sessions.get(id)!), 24) : id }}<X :size="13" />
        </button>
        <label v-if="isWorking(session)" class="row soft small"
          ><input v-model="interrupt" type="checkbox" />{{ t('interrupt-first') }}</label
        >
      </template>
      <WriteButton
        submits
        class="primary go"
        :disabled="!text.trim() || connection !== 'live'"
        :run="submit"
      >
        {{ t(mode === 'ask' ? 'ask-now' : 'review') }}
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
