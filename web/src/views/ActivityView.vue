<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { Download } from 'lucide-vue-next';
import { ToggleGroupItem, ToggleGroupRoot } from 'reka-ui';
import { reactive, ref, shallowRef } from 'vue';
import type { AuditRecord, Proposal } from '#protocol';
import { describeAuditDetail } from '#text';
import ProposalSteps from '../components/ProposalSteps.vue';
import { get } from '../hub/api.js';
import { onConnect, onHub } from '../hub/socket.js';
import { dateTime } from '../state/clock.js';
import { hosts } from '../state/fleet.js';
import { toastError } from '../state/toasts.js';
import { t } from '../words.js';
import { exportAudit } from './export-audit.js';

const PAGE = 100;
const MOST = 1000;

const view = ref<'proposals' | 'audit'>('proposals');
const filter = reactive({ person: '', host: '', session: '' });
const last = ref(PAGE);
const records = shallowRef<AuditRecord[]>([]);
const proposals = shallowRef<Proposal[]>([]);

async function load(): Promise<void> {
  const query = { ...filter, last: last.value };
  if (view.value === 'audit') records.value = (await get<AuditRecord[]>('audit', query)).reverse();
  else proposals.value = (await get<Proposal[]>('audit/proposals', query)).reverse();
}

const refresh = (): void => void load().catch(toastError);
watchDebounced([filter, view, last], refresh, { debounce: 100 });
onHub('proposal', refresh);
onConnect(refresh);
refresh();
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ t('Activity') }}</h1>
      <button
        v-for="format in ['csv', 'json'] as const"
        :key="format"
        class="button"
        @click="exportAudit(filter, format)"
      >
        <Download :size="15" />{{ format.toUpperCase() }}
      </button>
    </header>
    <div class="row wrap filters">
      <ToggleGroupRoot
        :model-value="view"
        type="single"
        class="tabs grow"
        :aria-label="t('Activity')"
        @update:model-value="view = ($event as typeof view) || view"
      >
        <ToggleGroupItem value="proposals">{{ t('Proposals') }}</ToggleGroupItem>
        <ToggleGroupItem value="audit">{{ t('Audit record') }}</ToggleGroupItem>
      </ToggleGroupRoot>
      <input
        v-model.trim="filter.person"
        type="search"
        :placeholder="t('Person')"
        :aria-label="t('Person')"
      />
      <select v-model="filter.host" :aria-label="t('Host')">
        <option value="">{{ t('Any host') }}</option>
        <option v-for="{ name } in hosts" :key="name">{{ name }}</option>
      </select>
      <input
        v-model.trim="filter.session"
        type="search"
        :placeholder="t('Session')"
        :aria-label="t('Session')"
      />
    </div>

    <div v-if="view === 'proposals'" class="card lines">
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
      <p v-if="proposals.length === 0" class="row soft">{{ t('Nothing yet.') }}</p>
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
        <RouterLink
          v-if="session && !/:(extensions|worktrees)$/.test(session)"
          :to="`/s/${session}`"
          class="cut mono"
          >{{ session }}</RouterLink
        >
        <span v-else class="mono">{{ host }}</span>
        <span class="detail soft">{{ describeAuditDetail(detail) }}</span>
      </div>
      <p v-if="records.length === 0" class="row soft">{{ t('Nothing yet.') }}</p>
    </div>
    <template v-if="(view === 'audit' ? records : proposals).length === last">
      <button v-if="last < MOST" class="button" @click="last += PAGE">{{ t('Show more') }}</button>
      <p v-else class="soft">{{ t('Narrow the filter, or export, to see older ones.') }}</p>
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
