<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import { proposeSend } from '#features/send';
import { getSession } from '#features/sessions';
import { problemOf, type Session } from '#protocol';
import { titleOf } from '#wording';
import StatusBadge from '../../core/components/StatusBadge.vue';
import { contributions, viewOf } from '../../core/feature.js';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { onHub } from '../../core/hub/socket.js';
import { can, requests, sessions } from '../../core/state/fleet.js';
import { explain } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';
import RequestCard from '../requests/RequestCard.vue';
import SessionComposer from '../send/SessionComposer.vue';
import { t } from './phrases.js';
import ProblemCard from './ProblemCard.vue';
import SessionActions from './SessionActions.vue';

const { id, tab } = defineProps<{ id: string; tab?: string }>();
/** A shared address may name a session by a prefix, or one too old for the board. */
const fetched = shallowRef<Session>();
const failure = ref('');
const session = computed(() => sessions.value.get(fetched.value?.id ?? id) ?? fetched.value);
const route = useRoute();
const tabs = contributions('sessionTabs');
const open = computed(() => tabs.find(({ path }) => path === (tab ?? '')));
/** A search leads to one message, at which the first tab opens. */
const found = computed(() => (typeof route.query.at === 'string' ? route.query.at : undefined));
const request = computed(() => requests.value.find((each) => each.session === session.value?.id));

async function load(): Promise<void> {
  const wanted = id;
  const result = await api
    .call(getSession, { session: wanted })
    .catch((error: unknown) => explain(error));
  if (wanted !== id) return;
  [fetched.value, failure.value] = typeof result === 'string' ? [undefined, result] : [result, ''];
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
        <h1 class="cut">{{ titleOf(session) }}</h1>
        <StatusBadge :session />
      </div>
      <div class="row actions"><SessionActions :session /></div>
      <nav class="tabs" :aria-label="t('session')">
        <RouterLink
          v-for="{ path, label } in tabs.filter(({ isShown }) => isShown?.(session!) ?? true)"
          :key="path"
          :to="`/s/${session.id}${path && `/${path}`}`"
          :aria-current="path === open?.path ? 'page' : undefined"
          >{{ label() }}</RouterLink
        >
      </nav>
      <p class="cut soft small facts" :title="session.cwd">
        {{
          [session.handle, session.owner, session.agent, session.model, session.branch, session.cwd]
            .filter(Boolean)
            .join(' · ')
        }}
      </p>
    </header>
    <component :is="open && viewOf(open)" :key="found" :session v-bind="found && { found }" />
    <footer v-if="!tab" ref="footer" class="stack">
      <RequestCard v-if="request" :key="request.code" :request />
      <ProblemCard v-else-if="problemOf(session)" :session />
      <p v-if="may(proposeSend) && session.uncontrolled" class="soft small">
        {{ voice.tell(session.uncontrolled) }}
      </p>
      <SessionComposer
        v-if="may(proposeSend) && (session.control !== 'none' || can(session, 'consult'))"
        :session
      />
    </footer>
  </div>
  <div v-else-if="failure" class="page">
    <h1>{{ t('session') }}</h1>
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
