<script setup lang="ts">
import { computed, defineAsyncComponent, ref, shallowRef, useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import type { Session } from '#protocol';
import RequestCard from '../../components/RequestCard.vue';
import StatusBadge from '../../components/StatusBadge.vue';
import { get, sessionPath } from '../../hub/api.js';
import { canAct } from '../../hub/identity.js';
import { onHub } from '../../hub/socket.js';
import { can, requests, sessions } from '../../state/fleet.js';
import { explain } from '../../state/toasts.js';
import { t, voice } from '../../words.js';
import SessionActions from './SessionActions.vue';
import SessionComposer from './SessionComposer.vue';
import TranscriptPane from './TranscriptPane.vue';

const ChangesPane = defineAsyncComponent(() => import('./ChangesPane.vue'));
const TerminalPane = defineAsyncComponent(() => import('./TerminalPane.vue'));

const { id, tab } = defineProps<{ id: string; tab?: string }>();
/** A shared address may name a session by a prefix, or one too old for the board. */
const fetched = shallowRef<Session>();
const failure = ref('');
const session = computed(() => sessions.value.get(fetched.value?.id ?? id) ?? fetched.value);
const route = useRoute();
/** The message that a search found. */
const found = computed(() => (typeof route.query.at === 'string' ? route.query.at : undefined));
const request = computed(() => requests.value.find((each) => each.session === session.value?.id));

async function load(): Promise<void> {
  const wanted = id;
  const answer = await get<Session>(sessionPath(wanted)).catch((error: unknown) => explain(error));
  if (wanted !== id) return;
  [fetched.value, failure.value] = typeof answer === 'string' ? [undefined, answer] : [answer, ''];
}

watch(
  () => id,
  () => ((fetched.value = undefined), load()),
  { immediate: true },
);
onHub('access', () => void load());
// A request is read from its first line, however far the one before it was scrolled.
const footer = useTemplateRef('footer');
watch(
  () => request.value?.code,
  () => footer.value?.scrollTo(0, 0),
);
</script>

<template>
  <div v-if="session" :key="session.id" class="view">
    <header>
      <div class="row title">
        <h1 class="cut">{{ session.name }}</h1>
        <StatusBadge :session />
      </div>
      <div class="row actions"><SessionActions :session /></div>
      <nav class="tabs" :aria-label="t('Session')">
        <RouterLink :to="`/s/${session.id}`" :aria-current="tab ? undefined : 'page'">{{
          t('Transcript')
        }}</RouterLink>
        <RouterLink
          v-if="session.worker && !session.sharesWorker && can(session, 'terminal')"
          :to="`/s/${session.id}/terminal`"
          >{{ t('Terminal') }}</RouterLink
        >
        <RouterLink :to="`/s/${session.id}/changes`">{{ t('Changes') }}</RouterLink>
      </nav>
      <p class="cut soft small facts" :title="session.cwd">
        {{
          [session.handle, session.owner, session.agent, session.model, session.branch, session.cwd]
            .filter(Boolean)
            .join(' · ')
        }}
      </p>
    </header>
    <ChangesPane v-if="tab === 'changes'" :session />
    <TerminalPane v-else-if="tab" :session />
    <TranscriptPane v-else :key="found" :session :found />
    <footer v-if="!tab" ref="footer" class="stack">
      <RequestCard v-if="request" :key="request.code" :request />
      <p v-if="canAct && session.uncontrolled" class="soft small">
        {{ voice.tell(session.uncontrolled) }}
      </p>
      <SessionComposer
        v-if="canAct && (session.control !== 'none' || can(session, 'consult'))"
        :session
      />
    </footer>
  </div>
  <div v-else-if="failure" class="page">
    <h1>{{ t('Session') }}</h1>
    <p class="bad" role="alert">{{ failure }}</p>
  </div>
</template>

<style scoped>
.view {
  display: grid;
  grid-template: auto minmax(80px, 1fr) auto / 100%;
  height: 100%;
}
header {
  display: grid;
  grid-template: 'title title actions' 'tabs facts facts' / max-content 1fr max-content;
  align-items: center;
  gap: 6px 12px;
  padding: 14px 24px 8px;
  border-bottom: 1px solid var(--line);
}
h1 {
  margin-right: 6px;
}
.title {
  grid-area: title;
}
.actions {
  grid-area: actions;
  justify-content: end;
}
.tabs {
  grid-area: tabs;
}
.facts {
  grid-area: facts;
  text-align: right;
}
footer {
  max-height: 62dvh;
  overflow: auto;
  padding: 10px max(24px, 50% - 430px) 14px;
  border-top: 1px solid var(--line);
}
footer:empty {
  display: none;
}

@media (max-width: 760px) {
  header,
  footer {
    padding: 8px 12px;
  }
  header {
    grid-template: 'title actions' 'facts facts' 'tabs tabs' / 1fr max-content;
    gap: 4px;
  }
  .facts {
    text-align: left;
  }
}
</style>
