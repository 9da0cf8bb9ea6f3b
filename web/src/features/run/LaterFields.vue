<script setup lang="ts">
import { computed, useId } from 'vue';
import { hosts } from '../../core/state/fleet.js';
import { t } from './phrases.js';

const { host } = defineProps<{ host: string }>();
const check = defineModel<string>('check', { required: true });
const when = defineModel<string>('when', { required: true });

const id = useId();
const checks = computed(() => [
  ...new Set(
    hosts.value
      .filter(({ name }) => !host || name === host)
      .flatMap((each) => Object.values(each.checks ?? {}).flat()),
  ),
]);
</script>

<template>
  <div class="row">
    <label v-if="checks.length > 0" class="field grow">
      <span>{{ t('check-afterwards') }}</span>
      <select v-model="check" :aria-label="t('check-afterwards')">
        <option value="">{{ t('none') }}</option>
        <option v-for="name in checks" :key="name">{{ name }}</option>
      </select>
    </label>
    <label class="field grow">
      <span>{{ t('when') }}</span>
      <input v-model="when" :list="id" :placeholder="t('now')" />
    </label>
    <datalist :id>
      <option
        v-for="example in ['in-2-hours', 'tomorrow-at-9', 'every-weekday-at-9'] as const"
        :key="example"
        :value="t(example)"
      />
    </datalist>
  </div>
</template>
