<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { Download } from 'lucide-vue-next';
import { ToggleGroupItem, ToggleGroupRoot } from 'reka-ui';
import { computed, reactive, ref } from 'vue';
import { describeAuditDetail, listAuditProposals, listAuditRecords } from '#features/audit';
import { filledIn } from '../../core/hub/api.js';
import { onHub } from '../../core/hub/socket.js';
import { useQuery } from '../../core/hub/use-query.js';
import { dateTime } from '../../core/state/clock.js';
import { hosts } from '../../core/state/fleet.js';
import ProposalSteps from '../proposals/ProposalSteps.vue';
import { exportAudit } from './export-audit.js';
import { t } from './phrases.js';

const PAGE = 100;
const MAX_ROWS = 1000;

const view = ref<'proposals' | 'audit'>('proposals');
const filter = reactive({ person: '', host: '', session: '' });
const last = ref(PAGE);
const settled = refDebounced(
  computed(() => ({ ...filledIn(filter), last: last.value })),
  100,
);
const audit = useQuery(listAuditRecords, () =>
  view.value === 'audit' ? settled.value : undefined,
);
const proposed = useQuery(listAuditProposals, () =>
  view.value === 'proposals' ? settled.value : undefined,
);
const shown = computed(() => (view.value === 'audit' ? audit : proposed));
const records = computed(() => audit.result.value?.toReversed() ?? []);
const proposals = computed(() => proposed.result.value?.toReversed() ?? []);

onHub('proposal', () => shown.value.refresh());
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ t('activity') }}</h1>
      <button
        v-for="format in ['csv', 'json'] as const"
        :key="format"
        class="button"
        @click="exportAudit(filledIn(filter), format)"
      >
        <Download :size="15" />{{ format.toUpperCase() }}
      </button>
    </header>
    <div class="row wrap filters">
      <ToggleGroupRoot
        :model-value="view"
        type="single"
        class="tabs grow"
        :aria-label="t('activity')"
        @update:model-value="view = ($event as typeof view) || view"
      >
        <ToggleGroupItem value="proposals">{{ t('proposals') }}</ToggleGroupItem>
        <ToggleGroupItem value="audit">{{ t('audit-record') }}</ToggleGroupItem>
      </ToggleGroupRoot>
      <input
        v-model.trim="filter.person"
        type="search"
        :placeholder="t('person')"
        :aria-label="t('person')"
      />
      <select v-model="filter.host" :aria-label="t('host')">
        <option value="">{{ t('any-host') }}</option>
        <option v-for="{ name } in hosts" :key="name">{{ name }}</option>
      </select>
      <input
        v-model.trim="filter.session"
        type="search"
        :placeholder="t('session')"
        :aria-label="t('session')"
      />
    </div>

    <p v-if="shown.failure.value" class="bad" role="alert">{{ shown.failure.value }}</p>
    <div v-else-if="view === 'proposals'" class="card lines">
      <article v-for="proposal in proposals" :key="proposal.id" class="proposal">
        <header>
          <p class="row">
            <b class="cut">{{ proposal.author }}</b><span class="tag">{{ t(proposal.state) }}</span>
          </p>
          <p class="soft small">
            {{ dateTime(proposal.createdAt) }} · <span class="mono">{{ proposal.code }}</span>
          </p>
        </header>
        <ProposalSteps :proposal />
      </article>
      <p v-if="proposed.result.value?.length === 0" class="row soft">{{ t('nothing-yet') }}</p>
    </div>
    <div v-else class="card lines">
      <div
        v-for="{ id, at, person, via, event, host, session, detail } in records"
        :key="id"
        class="record small"
      >
        <span class="soft">{{ dateTime(at) }}</span>
        <span class="cut"
          ><b>{{ person }}</b> <span class="soft">{{ via }}</span></span
        >
        <span class="mono">{{ event }}</span>
        <!-- Version 0.1.0 recorded these two made-up sessions, and the audit is never rewritten. -->
        <RouterLink
          v-if="session && !/:(extensions|worktrees)$/.test(session)"
          :to="`/s/${session}`"
          class="cut mono"
          >{{ session }}</RouterLink
        >
        <span v-else class="mono">{{ host }}</span>
        <span class="detail soft">{{ describeAuditDetail(detail) }}</span>
      </div>
      <p v-if="audit.result.value?.length === 0" class="row soft">{{ t('nothing-yet') }}</p>
    </div>
    <template v-if="shown.result.value?.length === last">
      <button v-if="last < MAX_ROWS" class="button" @click="last += PAGE">
        {{ t('show-more') }}
      </button>
      <p v-else class="soft">{{ t('older-hint') }}</p>
    </template>
  </div>
</template>

<style scoped>
.proposal {
  display: grid;
  grid-template-columns: 210px 1fr;
  gap: 6px 16px;
  padding: 12px 14px;
}
.record {
  display: grid;
  grid-template-columns: 140px 150px 150px 140px 1fr;
  gap: 2px 12px;
  padding: 6px 14px;
}

@media (max-width: 1000px) {
  .proposal {
    grid-template-columns: 1fr;
  }
  .record {
    grid-template-columns: 1fr 1fr;
  }
  .detail {
    grid-column: 1 / -1;
  }
  .tabs {
    flex-basis: 100%;
  }
  .filters :is(input, select) {
    flex: 1;
  }
}
</style>
