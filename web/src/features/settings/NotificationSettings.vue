<script setup lang="ts">
import { computed } from 'vue';
import { changeSettings } from '#features/settings';
import { may } from '../../core/hub/identity.js';
import { wantsNotifications } from '../../core/state/preferences.js';
import { toast } from '../../core/state/toasts.js';
import type { Field } from './hub-settings.js';
import { t } from './phrases.js';
import SettingsForm from './SettingsForm.vue';

const fields = computed((): Field[] => [
  {
    key: 'notify.finished_after_seconds',
    label: t('finished-after'),
    type: 'number',
  },
  {
    key: 'notify.grace_seconds',
    label: t('request-grace'),
    type: 'number',
  },
]);

async function askBrowser(): Promise<void> {
  if (
    !wantsNotifications.value ||
    (await globalThis.Notification?.requestPermission()) === 'granted'
  )
    return;
  wantsNotifications.value = false;
  toast(t('notifications-blocked'), 'bad');
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('in-this-browser') }}</h2>
    <label class="row"
      ><input v-model="wantsNotifications" type="checkbox" @change="askBrowser" />{{
        t('notify-me')
      }}</label
    >
    <p class="soft">{{ t('phone-hint') }}</p>
  </section>
  <SettingsForm v-if="may(changeSettings)" :title="t('for-everybody')" :fields />
</template>
