<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { viewOf, type Tab } from '../feature.js';

const { tabs } = defineProps<{ title: string; tabs: Tab[] }>();
const route = useRoute();
const shown = computed(() => tabs.filter(({ isShown }) => isShown?.() ?? true));
const open = computed(
  () => shown.value.find(({ path }) => path === route.params.tab) ?? shown.value[0]!,
);
</script>

<template>
  <div class="page">
    <header class="row">
      <h1 class="grow">{{ title }}</h1>
      <slot />
    </header>
    <nav class="tabs" :aria-label="title">
      <RouterLink
        v-for="{ path, label } in shown"
        :key="path"
        :to="`${route.meta.under}/${path}`"
        :aria-current="path === open.path ? 'page' : undefined"
        >{{ label() }}</RouterLink
      >
    </nav>
    <component :is="viewOf(open)" />
  </div>
</template>
