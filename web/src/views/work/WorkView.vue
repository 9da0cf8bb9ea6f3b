<script setup lang="ts">
import { computed } from 'vue';
import TabLinks from '../../components/TabLinks.vue';
import { canAct } from '../../hub/identity.js';
import { t } from '../../words.js';
import PresetList from './PresetList.vue';
import ScheduleList from './ScheduleList.vue';
import WorktreeList from './WorktreeList.vue';

const TABS = [
  { path: 'schedules', name: 'Schedules', view: ScheduleList },
  { path: 'presets', name: 'Presets', view: PresetList },
  { path: 'worktrees', name: 'Worktrees', view: WorktreeList },
] as const;

const { tab } = defineProps<{ tab?: string }>();
const tabs = computed(() => TABS.filter(({ path }) => canAct.value || path !== 'presets'));
const open = computed(() => tabs.value.find(({ path }) => path === tab) ?? TABS[0]);
</script>

<template>
  <div class="page">
    <h1>{{ t('Work') }}</h1>
    <TabLinks :label="t('Work')" base="/work" :tabs :open="open.path" />
    <component :is="open.view" />
  </div>
</template>
