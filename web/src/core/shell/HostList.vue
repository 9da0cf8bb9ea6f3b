<script setup lang="ts">
import { computed } from 'vue';
import { hosts, sessions } from '../state/fleet.js';
import { t } from '../translation.js';

const live = computed(() =>
  Map.groupBy(
    [...sessions.value.values()].filter(({ worker }) => worker),
    ({ host }) => host,
  ),
);
</script>

<template>
  <section>
    <h2 v-if="hosts.length > 0" class="soft small">{{ t('hosts') }}</h2>
    <RouterLink
      v-for="{ name, status } in hosts"
      :key="name"
      :to="{ path: '/', query: { host: name } }"
      class="row"
    >
      <i :class="status" />
      <span class="grow cut">{{ name }}</span>
      <span :class="['small', status === 'offline' ? 'bad' : 'soft']">{{
        status === 'online' ? (live.get(name)?.length ?? 0) : t(status)
      }}</span>
    </RouterLink>
  </section>
</template>

<style scoped>
h2,
a {
  padding: 4px 10px;
}
a {
  border-radius: 6px;
  color: inherit;
}
a:hover {
  background: var(--sunken);
}
i {
  width: 7px;
  height: 7px;
  margin: 0 6px 0 5px;
  border-radius: 50%;
  background: var(--line-strong);
}
i.online {
  background: var(--good);
}
i.offline {
  background: var(--bad);
}
</style>
