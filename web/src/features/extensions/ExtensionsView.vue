<script setup lang="ts">
import { ChevronDown, ChevronRight, RefreshCw } from 'lucide-vue-next';
import { computed, reactive, ref, shallowRef } from 'vue';
import {
  compareExtensions,
  EXTENSION_KINDS,
  listExtensions,
  STANDINGS,
  type MatrixCell,
  type MatrixRow,
} from '#features/extensions';
import { fold } from '#protocol';
import { isAction } from '#registry/actions';
import { onHub } from '../../core/hub/socket.js';
import { useQuery } from '../../core/hub/use-query.js';
import { voice } from '../../core/translation.js';
import CellDialog from './CellDialog.vue';
import HostAgentTable from './HostAgentTable.vue';
import { t } from './phrases.js';
import StandingCounts from './StandingCounts.vue';
import StandingMark from './StandingMark.vue';

const PAGE = 100;

const { result: inventory, failure, refresh } = useQuery(listExtensions, () => ({ removed: true }));
const filter = reactive({ name: '', kind: '', isUneven: false });
/** The list is narrowed to the host's agent that was chosen in the matrix. */
const place = shallowRef<MatrixCell>();
const opened = ref<string>();
const chosen = shallowRef<{ row: MatrixRow; cell: MatrixCell }>();
const most = ref(PAGE);

const rows = computed(() => (inventory.value ? compareExtensions(inventory.value) : []));
const agents = computed(() => [
  ...new Set(inventory.value?.hosts.flatMap((host) => host.agents.map(({ name }) => name))),
]);
const isUneven = ({ standing }: MatrixCell): boolean => standing !== 'enabled';
const matching = computed(() =>
  rows.value.filter(
    ({ kind, name, project = '', cells }) =>
      (!filter.kind || kind === filter.kind) &&
      fold(`${name} ${project}`).includes(fold(filter.name)) &&
      (!filter.isUneven || cells.some(isUneven)),
  ),
);
const allCells = computed(() => matching.value.flatMap(({ cells }) => cells));
const listed = computed(() =>
  matching.value.flatMap((row) => {
    if (!place.value) return [{ row, here: undefined as MatrixCell | undefined }];
    const { host, agent } = place.value;
    const here = row.cells.find((cell) => cell.host === host && cell.agent === agent);
    return here && (!filter.isUneven || isUneven(here)) ? [{ row, here }] : [];
  }),
);

onHub('proposal', ({ state, settled, steps }) => {
  if (state === 'confirmed' && settled && isAction(steps[0]!.action, 'extension')) refresh();
});
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ t('extensions') }}</h1>
      <button class="button" @click="refresh"><RefreshCw :size="15" />{{ t('refresh') }}</button>
    </header>
    <div class="row wrap">
      <input
        v-model.trim="filter.name"
        type="search"
        :placeholder="t('name')"
        :aria-label="t('name')"
      />
      <select v-model="filter.kind" :aria-label="t('kind')">
        <option value="">{{ t('any-kind') }}</option>
        <option v-for="kind in EXTENSION_KINDS" :key="kind" :value="kind">
          {{ t(`kind-${kind}`) }}
        </option>
      </select>
      <label class="row">
        <input v-model="filter.isUneven" type="checkbox" />{{ t('only-what-differs') }}
      </label>
    </div>
    <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
    <p v-else-if="!inventory" class="soft">{{ t('asking-each-host') }}</p>
    <template v-else>
      <ul v-if="inventory.hosts.some(({ problems }) => problems[0])" class="card padded problems">
        <template v-for="{ host, problems } in inventory.hosts" :key="host">
          <li v-for="(problem, at) in problems" :key="at">
            <b>{{ host }}</b> {{ voice.tell(problem) }}
          </li>
        </template>
      </ul>
      <section v-if="allCells.length > 0" class="stack">
        <HostAgentTable
          v-slot="{ cells }"
          class="card"
          :label="t('every-host-and-agent')"
          :cells="allCells"
          :agents
          @choose="place = $event"
        >
          <StandingCounts :cells />
        </HostAgentTable>
        <p class="row wrap legend">
          <StandingMark v-for="standing in STANDINGS" :key="standing" :standing spelled />
        </p>
      </section>
      <div class="card lines">
        <p v-if="place" class="row">
          <b class="grow">{{ place.host }} · {{ place.agent }}</b>
          <button class="link" @click="place = undefined">{{ t('show-all') }}</button>
        </p>
        <article v-for="{ row, here } in listed.slice(0, most)" :key="row.key">
          <button
            class="row summary"
            :aria-expanded="opened === row.key"
            @click="opened = opened === row.key ? undefined : row.key"
          >
            <component :is="opened === row.key ? ChevronDown : ChevronRight" :size="15" />
            <span class="tag">{{ t(`kind-${row.kind}`) }}</span>
            <span class="grow">
              <b>{{ row.name }}</b>
              <span class="soft small scope">{{
                [row.agent, row.project].filter(Boolean).join(' · ')
              }}</span>
            </span>
            <StandingMark v-if="here" :standing="here.standing" spelled />
            <StandingCounts v-else :cells="row.cells" />
          </button>
          <HostAgentTable
            v-if="opened === row.key"
            v-slot="{ cells }"
            :label="row.name"
            :cells="row.cells"
            :agents="agents.filter((name) => row.cells.some(({ agent }) => agent === name))"
            @choose="chosen = { row, cell: $event }"
          >
            <StandingMark :standing="cells[0]!.standing" spelled />
          </HostAgentTable>
        </article>
        <p v-if="listed.length === 0" class="row soft">{{ t('no-extensions-match') }}</p>
      </div>
      <button v-if="listed.length > most" class="button" @click="most += PAGE">
        {{ t('show-more') }}
      </button>
      <CellDialog v-if="chosen" v-bind="chosen" :inventory @close="chosen = undefined" />
    </template>
  </div>
</template>

<style scoped>
.summary {
  width: 100%;
  padding: 9px 14px;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}
.summary:hover {
  background: var(--accent-wash);
}
.scope {
  margin-left: 8px;
}
.legend {
  gap: 4px 16px;
}
.problems {
  background: var(--waiting-wash);
  list-style: none;
}
</style>
