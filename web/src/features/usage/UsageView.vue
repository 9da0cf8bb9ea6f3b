<script setup lang="ts">
import { ref } from 'vue';
import {
  describeCost,
  describeFullness,
  getUsage,
  refreshPrices,
  TOKEN_USES,
  USAGE_DIMENSIONS,
} from '#features/usage';
import { compact } from '#text';
import GapNotes from '../../core/components/GapNotes.vue';
import ReportHeader from '../../core/components/ReportHeader.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { useQuery } from '../../core/hub/use-query.js';
import { hosts } from '../../core/state/fleet.js';
import { toast, toastError } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';
import DayChart from './DayChart.vue';
import GaugeBar from './GaugeBar.vue';
import { USE_NAMES, type Measure } from './measures.js';
import { t } from './phrases.js';
import QuotaList from './QuotaList.vue';
import UsageBars from './UsageBars.vue';

const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
/** 0 is all time. */
const days = ref(30);
const host = ref('');
const measure = ref<Measure>('tokens');
const { result, failure, refresh } = useQuery(getUsage, () => ({
  ...(days.value ? { days: days.value } : { all: true }),
  host: host.value || undefined,
  timeZone,
}));
const isDownloading = ref(false);

async function downloadPrices(): Promise<void> {
  isDownloading.value = true;
  await api.call(refreshPrices, {}).then((prices) => {
    toast(voice.value.say('prices-refreshed', prices));
    refresh();
  }, toastError);
  isDownloading.value = false;
}
</script>

<template>
  <div class="page usage">
    <ReportHeader>
      <select v-model="days" :aria-label="t('period')">
        <option :value="1">{{ t('today') }}</option>
        <option v-for="each in [7, 30, 90]" :key="each" :value="each">
          {{ t('last-days', { days: each }) }}
        </option>
        <option :value="0">{{ t('everything') }}</option>
      </select>
      <select v-model="host" :aria-label="t('host')">
        <option value="">{{ t('any-host') }}</option>
        <option v-for="{ name } in hosts" :key="name">{{ name }}</option>
      </select>
      <select v-model="measure" :aria-label="t('charts-show')">
        <option value="tokens">{{ t('token-count') }}</option>
        <option value="cost">{{ t('cost') }}</option>
      </select>
    </ReportHeader>
    <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
    <template v-if="result">
      <GapNotes :gaps="result.gaps" @retry="refresh" />
      <dl class="totals">
        <div v-for="use in TOKEN_USES" :key="use" class="card padded">
          <dt class="row soft small">
            <i :style="{ background: `var(--${use})` }" />{{ t(USE_NAMES[use]) }}
          </dt>
          <dd :title="result.totals[use].toLocaleString()">{{ compact(result.totals[use]) }}</dd>
        </div>
        <div class="card padded cost">
          <dt class="soft small">
            {{ t('estimated-cost', { date: result.pricesOf }) }}
            <button
              v-if="may(refreshPrices)"
              class="link small"
              :disabled="isDownloading"
              @click="downloadPrices"
            >
              {{ t('refresh-prices') }}
            </button>
          </dt>
          <dd>{{ describeCost(voice, result.cost) }}</dd>
        </div>
      </dl>
      <p v-if="result.unpricedModels.length > 0" class="soft small">
        {{
          voice
            .say('usage-unpriced', { models: result.unpricedModels.join(', ') })
            .replaceAll('`', '')
        }}
      </p>
      <QuotaList v-if="result.quotas.length > 0" :quotas="result.quotas" />
      <p v-if="result.by.day.length === 0" class="soft">{{ voice.say('usage-none') }}</p>
      <DayChart v-else :days="result.by.day" :since="result.since" :measure />
      <div class="breakdown">
        <UsageBars
          v-for="by in USAGE_DIMENSIONS.filter(
            (each) => each !== 'day' && result!.by[each].length > 0,
          )"
          :key="by"
          :title="voice.say(`by-${by}`)"
          :groups="result.by[by]"
          :measure
        />
      </div>
      <section v-if="result.contexts.length > 0" class="card padded stack">
        <h2>{{ t('context-of-live-sessions') }}</h2>
        <div v-for="context in result.contexts" :key="context.id">
          <p class="row">
            <RouterLink :to="`/s/${context.id}`" class="grow cut">{{ context.label }}</RouterLink>
            <span class="soft small figure">{{ describeFullness(context) }}</span>
          </p>
          <GaugeBar v-if="context.window" :fraction="context.tokens / context.window" />
        </div>
      </section>
    </template>
  </div>
</template>

<style scoped>
.usage {
  --input: #5b62e0;
  --output: #e08a2b;
  --cacheRead: #7fb8c9;
  --cacheWrite: #2e9466;
  gap: 14px;
}
.totals {
  display: grid;
  grid-template-columns: repeat(4, 1fr) 2fr;
  gap: 14px;
}
dt i {
  width: 9px;
  height: 9px;
  border-radius: 2px;
}
dd {
  font-size: 22px;
  font-weight: 650;
}
.breakdown {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 14px;
}
:deep(.figure) {
  flex: none;
  font-variant-numeric: tabular-nums;
}
:deep(.bar) {
  display: flex;
  height: 6px;
  margin-top: 3px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--sunken);
}

@media (max-width: 1000px) {
  .totals {
    grid-template-columns: 1fr 1fr;
  }
  .cost {
    grid-column: 1 / -1;
  }
}
</style>
