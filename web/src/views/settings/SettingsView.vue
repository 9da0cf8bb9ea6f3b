<script setup lang="ts">
import { computed } from 'vue';
import AppearanceButtons from '../../components/AppearanceButtons.vue';
import TabLinks from '../../components/TabLinks.vue';
import { isAdmin } from '../../hub/identity.js';
import { t } from '../../words.js';
import HostSettings from './HostSettings.vue';
import ImSettings from './ImSettings.vue';
import ModelSettings from './ModelSettings.vue';
import NotificationSettings from './NotificationSettings.vue';
import PeopleSettings from './PeopleSettings.vue';
import TokenSettings from './TokenSettings.vue';

const TABS = [
  { path: 'hosts', name: 'Hosts', view: HostSettings, isForAdmins: false },
  { path: 'people', name: 'People', view: PeopleSettings, isForAdmins: true },
  { path: 'tokens', name: 'Tokens', view: TokenSettings, isForAdmins: false },
  { path: 'model', name: 'Model', view: ModelSettings, isForAdmins: true },
  { path: 'im', name: 'IM', view: ImSettings, isForAdmins: true },
  { path: 'notifications', name: 'Notifications', view: NotificationSettings, isForAdmins: false },
] as const;

const { tab } = defineProps<{ tab?: string }>();
const tabs = computed(() => TABS.filter(({ isForAdmins }) => isAdmin.value || !isForAdmins));
const open = computed(() => tabs.value.find(({ path }) => path === tab) ?? TABS[0]);
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ t('Settings') }}</h1>
      <AppearanceButtons class="on-phone" />
    </header>
    <TabLinks :label="t('Settings')" base="/settings" :tabs :open="open.path" />
    <component :is="open.view" />
  </div>
</template>

<style scoped>
.page {
  grid-template-columns: minmax(0, 920px);
  gap: 16px;
}

@media (min-width: 761px) {
  .on-phone {
    display: none;
  }
}
</style>
