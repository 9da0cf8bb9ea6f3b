<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import { proposeRun } from '#features/run';
import {
  listScheduleRuns,
  listSchedules,
  pauseSchedule,
  proposeResume,
  proposeScheduleRun,
  removeSchedule,
  standingOfSchedule,
  summaryOfSchedule,
  type Schedule,
  type ScheduleRun,
} from '#features/schedules';
import { describeRecurrence, timeIn } from '#wording';
import ModalDialog from '../../core/components/ModalDialog.vue';
import RemoveButton from '../../core/components/RemoveButton.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { useListing } from '../../core/hub/use-listing.js';
import { voice } from '../../core/translation.js';
import { propose } from '../proposals/confirmation.js';
import ProposalSteps from '../proposals/ProposalSteps.vue';
import RunDialog from '../run/RunDialog.vue';
import { refreshFailing } from './failing.js';
import { t } from './phrases.js';
import RunFailure from './RunFailure.vue';

const AT_ONCE = 50;

const { result: listing, refresh } = useListing(listSchedules, {});
const shown = ref(AT_ONCE);
const isAdding = ref(false);
const history = shallowRef<{ schedule: Schedule; runs: ScheduleRun[] }>();

async function showHistory(schedule: Schedule): Promise<void> {
  history.value = { schedule, runs: await api.call(listScheduleRuns, { code: schedule.code }) };
}
</script>

<template>
  <div v-if="listing?.length" class="card lines">
    <div v-for="schedule in listing.slice(0, shown)" :key="schedule.code" class="row wrap">
      <div class="grow entry">
        <b>{{ summaryOfSchedule(schedule) }}</b>
        <p class="soft small">
          <span class="mono">{{ schedule.code }}</span> · {{ schedule.author }} ·
          <template v-if="schedule.cron"
            >{{ describeRecurrence(voice, schedule.cron).replaceAll('`', '') }} · </template
          >{{ standingOfSchedule(voice, schedule) }}
        </p>
        <RunFailure
          v-if="schedule.failure"
          :code="schedule.code"
          :failure="schedule.failure"
          @dismissed="refresh"
        />
      </div>
      <button class="button quiet" @click="showHistory(schedule)">{{ t('history') }}</button>
      <template v-if="may(proposeScheduleRun)">
        <WriteButton
          class="quiet"
          :run="() => propose(api.call(proposeScheduleRun, { code: schedule.code }))"
        >
          {{ t('run-now') }}
        </WriteButton>
        <WriteButton
          v-if="schedule.state === 'active'"
          class="quiet"
          :confirms="schedule.code"
          :run="() => api.call(pauseSchedule, { code: schedule.code }).then(refresh)"
        >
          {{ t('pause') }}
        </WriteButton>
        <WriteButton
          v-if="schedule.state === 'paused'"
          class="quiet"
          :run="() => propose(api.call(proposeResume, { code: schedule.code }))"
        >
          {{ t('resume') }}
        </WriteButton>
        <RemoveButton
          :verb="t('remove')"
          :name="schedule.code"
          :effect="t('remove-schedule-effect')"
          :remove="
            () =>
              api.call(removeSchedule, { code: schedule.code }).then(refresh).then(refreshFailing)
          "
        />
      </template>
    </div>
  </div>
  <p v-else-if="listing" class="soft">
    {{ t('schedules-hint') }}
  </p>
  <div class="row">
    <button v-if="listing && listing.length > shown" class="button" @click="shown += AT_ONCE">
      {{ t('show-more') }}
    </button>
    <button v-if="may(proposeRun)" class="button" @click="isAdding = true">
      {{ t('schedule-a-session') }}
    </button>
  </div>
  <RunDialog v-if="isAdding" @close="isAdding = false" />
  <ModalDialog v-if="history" :title="t('history')" @close="history = undefined">
    <section v-for="{ at, reason, proposal } in history.runs" :key="at" class="stack">
      <h2>{{ timeIn(history.schedule.timeZone, at, voice.language) }}</h2>
      <ProposalSteps v-if="proposal" :proposal />
      <p v-else class="bad">{{ voice.tell(reason!) }}</p>
    </section>
    <p v-if="history.runs.length === 0" class="soft">{{ voice.say('no-runs') }}</p>
  </ModalDialog>
</template>
