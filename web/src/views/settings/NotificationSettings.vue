<script setup lang="ts">
import { isAdmin } from '../../hub/identity.js';
import { wantsNotifications } from '../../state/preferences.js';
import { toast } from '../../state/toasts.js';
import { t } from '../../words.js';
import type { Field } from './hub-settings.js';
import SettingsForm from './SettingsForm.vue';

const FIELDS: Field[] = [
  {
    key: 'notify.finished_after_seconds',
    label: 'Shortest turn to report, in seconds',
    type: 'number',
  },
  {
    key: 'notify.grace_seconds',
    label: 'Wait before pushing a request, in seconds',
    type: 'number',
  },
];

async function askBrowser(): Promise<void> {
  if (
    !wantsNotifications.value ||
    (await globalThis.Notification?.requestPermission()) === 'granted'
  )
    return;
  wantsNotifications.value = false;
  toast(t('The browser does not allow notifications for this site.'), 'bad');
}
</script>

<template>
  <section class="card padded stack">
    <h2>{{ t('In this browser') }}</h2>
    <label class="row"
      ><input v-model="wantsNotifications" type="checkbox" @change="askBrowser" />{{
        t('Notify me of requests, and of sessions on my hosts, while this tab is not in use')
      }}</label
    >
    <p class="soft">{{ t('For notices on your phone, say “watch” to the bot.') }}</p>
  </section>
  <SettingsForm v-if="isAdmin" :title="t('For everybody')" :fields="FIELDS" />
</template>
