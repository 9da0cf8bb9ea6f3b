<script setup lang="ts">
import { useIntersectionObserver } from '@vueuse/core';
import { Plus } from 'lucide-vue-next';
import { computed, defineAsyncComponent, reactive, ref, useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import { proposeRun } from '#features/run';
import { STATUSES } from '#protocol';
import { may, me } from '../../core/hub/identity.js';
import { age } from '../../core/state/clock.js';
import { hosts, isLoaded, proposals, requests, sessions } from '../../core/state/fleet.js';
import { grouping, recencyDays } from '../../core/state/preferences.js';
import ProposalCard from '../proposals/ProposalCard.vue';
import RequestCard from '../requests/RequestCard.vue';
import FailedRunCard from '../schedules/FailedRunCard.vue';
import { failing } from '../schedules/failing.js';
import FirstSteps from './FirstSteps.vue';
import { filtered, firstRows, grouped, type BoardFilter } from './groups.js';
import { t } from './phrases.js';
import ProblemCard from './ProblemCard.vue';
import SessionRow from './SessionRow.vue';
import { troubled } from './troubled.js';

const RunDialog = defineAsyncComponent(() => import('../run/RunDialog.vue'));

/** Rows are added as the page is scrolled, so a large fleet opens as quickly as a small one. */
const ROWS_AT_ONCE = 30;
/** An outage gives every session the same problem, which must not bury the board. */
const PROBLEMS_AT_ONCE = 4;

const route = useRoute();
const filter = reactive<BoardFilter>({ text: '', status: '', host: '', owner: '' });
const rowLimit = ref(ROWS_AT_ONCE);
const problemLimit = ref(PROBLEMS_AT_ONCE);
const isStarting = ref(false);

const found = computed(() => filtered(sessions.value.values(), filter, recencyDays.value));
const groups = computed(() => firstRows(grouped(found.value, grouping.value), rowLimit.value));
const offline = computed(() => hosts.value.filter(({ status }) => status === 'offline'));
const owners = computed(() =>
  [...new Set(hosts.value.map(({ owner }) => owner))].filter((owner) => owner !== me.value?.name),
);

watch(
  () => route.query.host,
  (host) => (filter.host = typeof host === 'string' ? host : ''),
  { immediate: true },
);
watch([filter, grouping], () => (rowLimit.value = ROWS_AT_ONCE));
useIntersectionObserver(useTemplateRef('more'), ([entry]) => {
  if (entry?.isIntersecting) rowLimit.value += 2 * ROWS_AT_ONCE;
});
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ t('board') }}</h1>
      <button v-if="may(proposeRun) && hosts.length > 0" class="button" @click="isStarting = true">
        <Plus :size="16" />{{ t('new-session') }}
      </button>
    </header>

    <p v-if="offline.length > 0" class="offline">
      <span v-for="{ name, lastSeenAt } in offline" :key="name"
        >{{
          lastSeenAt
            ? t('host-last-seen', { name, age: age(lastSeenAt) })
            : `${name}: ${t('offline')}`
        }}
      </span>
    </p>

    <section
      v-if="requests.length + proposals.length + troubled.length + failing.length > 0"
      class="stack"
    >
      <h2>{{ t('needs-you') }}</h2>
      <div class="needs">
        <RequestCard v-for="request in requests" :key="request.code" :request folds />
        <ProposalCard v-for="proposal in proposals" :key="proposal.id" :proposal />
        <ProblemCard
          v-for="session in troubled.slice(0, problemLimit)"
          :key="session.id"
          :session
          is-named
        />
        <FailedRunCard
          v-for="schedule in failing.slice(0, problemLimit)"
          :key="schedule.code"
          :schedule
        />
      </div>
      <button
        v-if="Math.max(troubled.length, failing.length) > problemLimit"
        class="button"
        @click="problemLimit *= 3"
      >
        {{ t('show-more') }}
      </button>
    </section>

    <FirstSteps v-if="isLoaded && sessions.size === 0" />
    <div v-if="isLoaded && hosts.length > 0" class="row wrap filters" role="search">
      <input
        v-model="filter.text"
        type="search"
        class="grow"
        :placeholder="t('find-hint')"
        :aria-label="t('filter')"
      />
      <select v-model="filter.status" :aria-label="t('status')">
        <option value="">{{ t('any-status') }}</option>
        <option v-for="status in STATUSES" :key="status" :value="status">{{ t(status) }}</option>
      </select>
      <select v-model="filter.host" :aria-label="t('host')">
        <option value="">{{ t('any-host') }}</option>
        <option v-for="{ name } in hosts" :key="name">{{ name }}</option>
      </select>
      <select v-if="owners.length > 0" v-model="filter.owner" :aria-label="t('owner')">
        <option value="">{{ t('anybody') }}</option>
        <option :value="me?.name">{{ t('mine') }}</option>
        <option v-for="owner in owners" :key="owner">{{ owner }}</option>
      </select>
      <select v-model="recencyDays" :aria-label="t('ended-sessions')">
        <option :value="0">{{ t('live-only') }}</option>
        <option :value="1">{{ t('last-day') }}</option>
        <option v-for="days in [3, 30]" :key="days" :value="days">
          {{ t('last-days', { days }) }}
        </option>
        <option :value="1e6">{{ t('everything') }}</option>
      </select>
      <select v-model="grouping" :aria-label="t('grouping')">
        <option value="host">{{ t('by-host') }}</option>
        <option value="owner">{{ t('by-owner') }}</option>
        <option value="project">{{ t('by-project') }}</option>
      </select>
    </div>

    <section v-for="{ name, size, rows } in groups" :key="name" class="stack group">
      <h2>
        {{ name }} <span class="soft small">{{ size }}</span>
      </h2>
      <div class="card lines">
        <SessionRow v-for="session in rows" :key="session.id" :session />
      </div>
    </section>
    <p v-if="sessions.size > 0 && found.length === 0" class="soft">
      {{ t('no-session-matches') }}
    </p>
    <button
      v-if="found.length > rowLimit"
      ref="more"
      :key="rowLimit"
      class="button"
      @click="rowLimit += 2 * ROWS_AT_ONCE"
    >
      {{ t('show-more') }}
    </button>
    <RunDialog v-if="isStarting" @close="isStarting = false" />
  </div>
</template>

<style scoped>
.needs {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr));
  align-items: start;
  gap: 12px;
}
.offline {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 12px;
  padding: 8px 14px;
  border-radius: var(--radius);
  background: var(--bad-wash);
  color: var(--bad);
}
.filters input {
  min-width: 200px;
}
.group {
  gap: 6px;
}
.group h2 span {
  margin-left: 4px;
  font-weight: 400;
}

@media (max-width: 760px) {
  .filters input {
    flex-basis: 100%;
  }
  .filters select {
    flex: 1 1 30%;
    font-size: 14px;
  }
}
</style>
