<script setup lang="ts">
import { useThrottleFn } from '@vueuse/core';
import { computed, ref } from 'vue';
import { getDigest, groupsOf, newsBesideTitle } from '#features/digest';
import { summaryOfSchedule } from '#features/schedules';
import { titleOf } from '#wording';
import ReportHeader from '../../core/components/ReportHeader.vue';
import StatusBadge from '../../core/components/StatusBadge.vue';
import { onHub } from '../../core/hub/socket.js';
import { useQuery } from '../../core/hub/use-query.js';
import { age } from '../../core/state/clock.js';
import { voice } from '../../core/translation.js';
import RunFailure from '../schedules/RunFailure.vue';
import { t } from './phrases.js';

const ROWS = 20;

const hours = ref(24);
const rows = ref(ROWS);
const { result, failure, refresh } = useQuery(getDigest, () => ({ minutes: hours.value * 60 }));
const groups = computed(() => (result.value ? groupsOf(result.value) : []));
const away = computed(() => result.value?.hosts.filter(({ isOnline }) => !isOnline));
const refreshSoon = useThrottleFn(refresh, 2000, true);
onHub('sessions', () => void refreshSoon());
</script>

<template>
  <div class="page">
    <ReportHeader>
      <select v-model="hours" :aria-label="t('period')">
        <option v-for="each in [2, 8, 24]" :key="each" :value="each">
          {{ t('last-hours', { hours: each }) }}
        </option>
        <option v-for="days in [3, 7]" :key="days" :value="days * 24">
          {{ t('last-days', { days }) }}
        </option>
      </select>
    </ReportHeader>
    <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
    <p v-if="result?.hosts.length === 0" class="soft">
      {{ voice.say('digest-quiet', { time: age(result.since) }) }}
    </p>
    <template v-for="{ host, section, schedules, sessions } in groups" :key="`${host} ${section}`">
      <section v-if="schedules.length > 0" class="card lines">
        <h2 class="small failed">
          {{ host }} · {{ t('failed-schedules') }} · {{ schedules.length }}
        </h2>
        <div v-for="schedule in schedules" :key="schedule.code" class="schedule">
          <b>{{ summaryOfSchedule(schedule) }}</b>
          <RunFailure :code="schedule.code" :failure="schedule.failure!" @dismissed="refresh" />
        </div>
      </section>
      <section v-if="sessions.length > 0" class="card lines">
        <h2 :class="['small', section]">
          {{ host }} · {{ voice.say(`digest-${section}`) }} · {{ sessions.length }}
        </h2>
        <RouterLink
          v-for="session in sessions.slice(0, rows)"
          :key="session.id"
          :to="`/s/${session.id}`"
          class="entry"
        >
          <b class="cut">{{ titleOf(session) }}</b>
          <span class="cut soft news">{{ newsBesideTitle(session, section) }}</span>
          <StatusBadge :session />
        </RouterLink>
        <p v-if="sessions.length > rows" class="row">
          <button class="link" @click="rows *= 3">{{ t('show-more') }}</button>
        </p>
      </section>
    </template>
    <p v-for="{ host, lastSeenAt } in away" :key="host" class="bad">
      {{ host }} · {{ voice.say('status-offline', { age: age(lastSeenAt ?? result!.since) }) }}
    </p>
  </div>
</template>

<style scoped>
h2 {
  padding: 8px 14px;
}
h2.waiting {
  color: var(--waiting);
}
h2.failed {
  color: var(--bad);
}
h2.finished {
  color: var(--good);
}
h2.working {
  color: var(--busy);
}
.entry {
  display: grid;
  grid-template-columns: 200px 1fr max-content;
  align-items: center;
  gap: 2px 14px;
  padding: 9px 14px;
  color: inherit;
}
.schedule {
  padding: 9px 14px;
}
.entry:hover {
  background: var(--sunken);
}

@media (max-width: 760px) {
  .entry {
    grid-template-columns: 1fr max-content;
  }
  .news {
    grid-area: 2 / 1 / auto / -1;
  }
}
</style>
