<script setup lang="ts">
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from 'vue';
import { listChatLines, listConversations, sendChatMessage } from '#features/chat';
import type { ChatLine, ConversationInfo } from '#protocol';
import MarkdownText from '../../core/components/MarkdownText.vue';
import MessageBox from '../../core/components/MessageBox.vue';
import StatusBadge from '../../core/components/StatusBadge.vue';
import { api } from '../../core/hub/api.js';
import { connection, onConnect, onHub, tell } from '../../core/hub/socket.js';
import { sendDraft, useDraft } from '../../core/state/drafts.js';
import { proposals, sessions } from '../../core/state/fleet.js';
import { toastError } from '../../core/state/toasts.js';
import ProposalCard from '../proposals/ProposalCard.vue';
import { t } from './phrases.js';

const OWN = 'console';

const conversations = shallowRef<ConversationInfo[]>([]);
const key = ref<string>();
const lines = shallowRef<ChatLine[]>([]);
const arriving = ref('');
const text = useDraft('messenger');
const scroller = useTemplateRef('scroller');

const current = computed(() =>
  sessions.value.get(conversations.value.find((each) => each.key === key.value)?.current ?? ''),
);
const pending = computed(() => proposals.value.filter(({ state }) => state === 'pending'));

/** A late result never replaces a newer one. */
let loads = 0;
async function load(): Promise<void> {
  const own = ++loads;
  const listed = await api.call(listConversations);
  key.value ??= listed[0]?.key ?? OWN;
  const fetched = await api.call(listChatLines, { key: key.value });
  if (own === loads) [conversations.value, lines.value] = [listed, fetched];
}

function refresh(): void {
  load().catch(toastError);
}

/** Only the console's own notices are taken here; an IM's are for the phone. */
function listen(): void {
  refresh();
  tell('notices.subscribe', { conversation: OWN }).catch(toastError);
}

/** Until a reply is whole, fetching the lines would show it twice. */
let isStreaming = false;
async function send(): Promise<void> {
  if (!text.value.trim() || connection.value !== 'live') return;
  try {
    await sendDraft(text, async (words) => {
      const message = { text: words, conversation: key.value };
      for await (const part of await api.call(sendChatMessage, message)) {
        isStreaming = true;
        arriving.value += part.text;
      }
    });
  } finally {
    isStreaming = false;
    await load().catch(toastError);
    arriving.value = '';
  }
}

onHub('conversation', (changed) => changed === key.value && !isStreaming && refresh());
onHub('notice', (_notice, ack) => ack());
onHub('access', refresh);
onConnect(listen);
watch([lines, arriving, pending], () =>
  nextTick(() => scroller.value?.scrollTo(0, scroller.value.scrollHeight)),
);
listen();
</script>

<template>
  <div class="view">
    <header class="row wrap">
      <h1>{{ t('messenger') }}</h1>
      <select v-model="key" :aria-label="t('conversation')" @change="refresh">
        <option
          v-for="each in conversations.filter((other) => other.key !== OWN)"
          :key="each.key"
          :value="each.key"
        >
          {{ each.key }}
        </option>
        <option :value="OWN">{{ t('this-console') }}</option>
      </select>
      <RouterLink v-if="current" :to="`/s/${current.id}`" class="row current">
        <span class="soft small">{{ t('current') }}</span><b class="cut"
          >{{ current.host }} · {{ current.name }}</b
        ><StatusBadge :session="current" />
      </RouterLink>
    </header>
    <div
      ref="scroller"
      class="stack scroller"
      tabindex="0"
      role="log"
      :aria-label="t('conversation')"
    >
      <p v-if="lines.length === 0" class="soft">
        {{ t('chat-hint') }}
      </p>
      <template v-for="(line, index) in lines" :key="`${line.at} ${index}`">
        <p v-if="line.from === 'person'" class="said">{{ line.text }}</p>
        <MarkdownText v-else :text="line.text" />
      </template>
      <MarkdownText v-if="arriving" :text="arriving" />
      <ProposalCard v-for="proposal in pending" :key="proposal.id" :proposal />
    </div>
    <form class="row" @submit.prevent="send">
      <MessageBox v-model="text" class="grow" :label="t('message-hint')" />
      <button
        type="submit"
        class="button primary"
        :disabled="!text.trim() || connection !== 'live'"
      >
        {{ t('send') }}
      </button>
    </form>
  </div>
</template>

<style scoped>
.view {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / 100%;
  height: 100%;
}
header {
  gap: 8px 12px;
  padding: 14px 24px;
  border-bottom: 1px solid var(--line);
}
select {
  max-width: 200px;
}
.current {
  margin-left: auto;
  padding: 4px 12px;
  border: 1px solid var(--line);
  border-radius: 99px;
  background: var(--surface);
  color: inherit;
}
.current .small {
  flex: none;
}
.scroller {
  gap: 14px;
  overflow: auto;
  background: var(--surface);
  outline-offset: -2px;
}
.scroller,
form {
  padding: 14px max(24px, 50% - 400px);
}
.said {
  justify-self: end;
  max-width: 88%;
  padding: 8px 12px;
  border-radius: 12px 12px 4px;
  background: var(--accent-wash);
  white-space: pre-wrap;
}
form {
  align-items: end;
  border-top: 1px solid var(--line);
}
form .button {
  min-height: 40px;
}

@media (max-width: 760px) {
  header,
  .scroller,
  form {
    padding: 10px 12px;
  }
  .current {
    margin: 0;
  }
}
</style>
