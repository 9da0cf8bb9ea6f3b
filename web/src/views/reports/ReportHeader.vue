<script setup lang="ts">
import { t } from '../../words.js';
</script>

<template>
  <header class="row wrap">
    <h1>{{ t('Reports') }}</h1>
    <nav class="tabs grow" :aria-label="t('Reports')">
      <RouterLink to="/digest">{{ t('Digest') }}</RouterLink>
      <RouterLink to="/usage">{{ t('Usage') }}</RouterLink>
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
