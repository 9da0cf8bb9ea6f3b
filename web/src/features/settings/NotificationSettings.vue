<script setup lang="ts">
import { computed } from 'vue';
import { changeSettings } from '#features/settings';
import { may } from '../../core/hub/identity.js';
import { wantsNotifications } from '../../core/state/preferences.js';
import { toast } from '../../core/state/toasts.js';
import { t } from '../../core/translation.js';
import type { Field } from './hub-settings.js';
import SettingsForm from './SettingsForm.vue';

const fields = computed((): Field[] => [
  {
    key: 'notify.finished_after_seconds',
    label: t('Shortest turn to report, in seconds'),
    type: 'number',
  },
  {
    key: 'notify.grace_seconds',
    label: t('Wait before pushing a request, in seconds'),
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
  <SettingsForm v-if="may(changeSettings)" :title="t('For everybody')" :fields />
</template>
