<script setup lang="ts">
import { useTimestamp } from '@vueuse/core';
import { describeQuota, nameOfQuota, percentAt, type Quota } from '#features/usage';
import { voice } from '../../core/translation.js';
import GaugeBar from './GaugeBar.vue';
import { t } from './phrases.js';

defineProps<{ quotas: Quota[] }>();
const now = useTimestamp({ interval: 5000 });
</script>

<template>
  <section class="card padded stack quotas">
    <h2>{{ t('quotas') }}</h2>
    <div v-for="(quota, index) in quotas" :key="index">
      <p class="row">
        <span class="grow">{{ nameOfQuota(voice, quota) }}</span>
        <span class="soft small">{{ describeQuota(voice, quota, now) }}</span>
      </p>
      <GaugeBar v-if="percentAt(quota, now) !== undefined" :fraction="quota.percent! / 100" />
    </div>
  </section>
</template>

<style scoped>
.row {
  flex-wrap: wrap;
  row-gap: 0;
}
.grow {
  flex-basis: auto;
}
</style>
