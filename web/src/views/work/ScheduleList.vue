<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import {
  standingOfSchedule,
  summaryOfSchedule,
  type Schedule,
  type ScheduleRun,
} from '#features/schedules';
import { timeIn } from '#wording';
import ModalDialog from '../../components/ModalDialog.vue';
import ProposalSteps from '../../components/ProposalSteps.vue';
import WriteButton from '../../components/WriteButton.vue';
import { call, get } from '../../hub/api.js';
import { canAct } from '../../hub/identity.js';
import { propose } from '../../state/confirmation.js';
import { t, voice } from '../../words.js';
import RunDialog from '../board/RunDialog.vue';
import RemoveButton from '../settings/RemoveButton.vue';
import { useListing } from './use-listing.js';

const AT_ONCE = 50;

const { listing, reload } = useListing<Schedule[]>('schedules');
const shown = ref(AT_ONCE);
const isAdding = ref(false);
const history = shallowRef<{ schedule: Schedule; runs: ScheduleRun[] }>();

async function showHistory(schedule: Schedule): Promise<void> {
  history.value = { schedule, runs: await get(`schedules/${schedule.code}/runs`) };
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
            ><span class="mono">{{ schedule.cron }}</span> · </template
          >{{ standingOfSchedule(voice, schedule) }}
        </p>
      </div>
      <button class="button quiet" @click="showHistory(schedule)">{{ t('History') }}</button>
      <template v-if="canAct">
        <WriteButton class="quiet" :run="() => propose(`schedules/${schedule.code}/run`)">
          {{ t('Run now') }}
        </WriteButton>
        <WriteButton
          v-if="schedule.state === 'active'"
          class="quiet"
          :confirms="schedule.code"
          :run="() => call('POST', `schedules/${schedule.code}/pause`).then(reload)"
        >
          {{ t('Pause') }}
        </WriteButton>
        <WriteButton
          v-if="schedule.state === 'paused'"
          class="quiet"
          :run="() => propose(`schedules/${schedule.code}/resume`)"
        >
          {{ t('Resume') }}
        </WriteButton>
        <RemoveButton
          :verb="t('Remove')"
          :name="schedule.code"
          :effect="t('It runs no more, and its history goes.')"
          :remove="() => call('DELETE', `schedules/${schedule.code}`).then(reload)"
        />
      </template>
    </div>
  </div>
  <p v-else-if="listing" class="soft">
    {{ t('A new session or a message with a time becomes a schedule.') }}
  </p>
  <div class="row">
    <button v-if="listing && listing.length > shown" class="button" @click="shown += AT_ONCE">
      {{ t('Show more') }}
    </button>
    <button v-if="canAct" class="button" @click="isAdding = true">
      {{ t('Schedule a session') }}
    </button>
  </div>
  <RunDialog v-if="isAdding" @close="isAdding = false" />
  <ModalDialog v-if="history" :title="t('History')" @close="history = undefined">
    <section v-for="{ at, reason, proposal } in history.runs" :key="at" class="stack">
      <h2>{{ timeIn(history.schedule.timeZone, at, voice.language) }}</h2>
      <ProposalSteps v-if="proposal" :proposal />
      <p v-else class="bad">{{ voice.tell(reason!) }}</p>
    </section>
    <p v-if="history.runs.length === 0" class="soft">{{ voice.say('no-runs') }}</p>
  </ModalDialog>
</template>
