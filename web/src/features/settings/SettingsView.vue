<script setup lang="ts">
import TabbedPage from '../../core/components/TabbedPage.vue';
import { contributions } from '../../core/feature.js';
import AccountButtons from '../sign-in/AccountButtons.vue';
import { t } from './phrases.js';
</script>

<template>
  <TabbedPage :title="t('settings')" :tabs="contributions('settingsTabs')">
    <AccountButtons class="on-phone" />
  </TabbedPage>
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
