<script setup lang="ts">
import { contributions } from '../feature.js';
import { t } from '../translation.js';
</script>

<template>
  <header class="row wrap">
    <h1>{{ t('reports') }}</h1>
    <nav class="tabs grow" :aria-label="t('reports')">
      <RouterLink v-for="{ path, label } in contributions('reportTabs')" :key="path" :to="path">{{
        label()
      }}</RouterLink>
    </nav>
    <div class="row wrap"><slot /></div>
  </header>
</template>

<style scoped>
nav {
  min-width: max-content;
  margin-left: 8px;
}
</style>
