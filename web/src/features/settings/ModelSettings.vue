<script setup lang="ts">
import { computed, ref } from 'vue';
import { testModel } from '#features/settings';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { explain } from '../../core/state/toasts.js';
import { t } from '../../core/translation.js';
import type { Field } from './hub-settings.js';
import SettingsForm from './SettingsForm.vue';

const fields = computed((): Field[] => [
  { key: 'messenger.model', label: t('Model'), type: 'text' },
  { key: 'messenger.base_url', label: t('Base URL'), type: 'text' },
  { key: 'messenger.api_key', label: t('API key'), type: 'secret' },
  {
    key: 'messenger.provider',
    label: t('Provider'),
    type: ['openai', 'anthropic', 'openai-compatible'],
  },
  { key: 'messenger.timeout_seconds', label: t('Timeout, in seconds'), type: 'number' },
  { key: 'chat.language', label: t('Reply language'), type: ['auto', 'en', 'zh'] },
  {
    key: 'messenger.bearer_auth',
    label: t('Send an Anthropic key as a bearer token'),
    type: 'switch',
  },
]);

const result = ref<{ text: string; tone: string }>();

async function test(): Promise<void> {
  result.value = { text: '…', tone: 'soft' };
  result.value = await api.call(testModel).then(
    ({ ms }) => ({ text: t('It routed a request in {ms} ms.', { ms }), tone: 'good' }),
    (error: unknown) => ({ text: explain(error), tone: 'bad' }),
  );
}
</script>

<template>
  <SettingsForm :title="t('The messenger’s model')" :fields>
    <template #intro>
      <p class="soft">
        {{ t('It only turns sentences into commands. Changing the address clears the key.') }}
      </p>
    </template>
    <WriteButton :run="test">{{ t('Test what is saved') }}</WriteButton>
    <p :class="result?.tone" role="status">{{ result?.text }}</p>
  </SettingsForm>
</template>
