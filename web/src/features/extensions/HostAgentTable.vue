<script setup lang="ts">
import { computed } from 'vue';
import type { MatrixCell } from '#features/extensions';
import { grouped } from '#protocol';
import { t } from './phrases.js';

const { cells, agents } = defineProps<{ cells: MatrixCell[]; agents: string[]; label: string }>();
defineEmits<{ choose: [cell: MatrixCell] }>();
defineSlots<{ default(place: { cells: MatrixCell[] }): unknown }>();

const hosts = computed(() =>
  [...grouped(cells, ({ host }) => host)]
    .map(([host, own]) => ({ host, byAgent: grouped(own, ({ agent }) => agent) }))
    .sort((a, b) => a.host.localeCompare(b.host)),
);
</script>

<template>
  <div class="frame">
    <table :aria-label="label">
      <thead>
        <tr>
          <th scope="col">{{ t('host') }}</th>
          <th v-for="agent in agents" :key="agent" scope="col">{{ agent }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ host, byAgent } in hosts" :key="host">
          <th scope="row">{{ host }}</th>
          <td v-for="agent in agents" :key="agent">
            <button
              v-if="byAgent.has(agent)"
              class="button quiet"
              @click="$emit('choose', byAgent.get(agent)![0]!)"
            >
              <span class="unseen">{{ host }} {{ agent }}</span>
              <slot :cells="byAgent.get(agent)!" />
            </button>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.frame {
  position: relative;
  max-height: 420px;
  overflow: auto;
}
table {
  width: 100%;
  border-spacing: 0;
  text-align: center;
}
th {
  position: sticky;
  padding: 6px 14px;
  background: var(--surface);
  white-space: nowrap;
}
thead th {
  top: 0;
  z-index: 1;
  color: var(--ink-soft);
  font-size: 12.5px;
  font-weight: 550;
}
th:first-child {
  left: 0;
  z-index: 2;
  width: 1%;
  text-align: left;
}
thead th:first-child {
  z-index: 3;
}
tbody :is(th, td) {
  border-top: 1px solid var(--line);
}
.button {
  width: 100%;
  padding: 4px 6px;
}
</style>
