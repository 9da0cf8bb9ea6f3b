<script setup lang="ts">
import { ref } from 'vue';
import WriteButton from '../../components/WriteButton.vue';
import { call } from '../../hub/api.js';
import { explain } from '../../state/toasts.js';
import { t } from '../../words.js';
import type { Field } from './hub-settings.js';
import SettingsForm from './SettingsForm.vue';

const FIELDS: Field[] = [
  { key: 'messenger.model', label: 'Model', type: 'text' },
  { key: 'messenger.base_url', label: 'Base URL', type: 'text' },
  { key: 'messenger.api_key', label: 'API key', type: 'secret' },
  {
    key: 'messenger.provider',
    label: 'Provider',
    type: ['openai', 'anthropic', 'openai-compatible'],
  },
  { key: 'messenger.timeout_seconds', label: 'Timeout, in seconds', type: 'number' },
  { key: 'chat.language', label: 'Reply language', type: ['auto', 'en', 'zh'] },
  {
    key: 'messenger.bearer_auth',
    label: 'Send an Anthropic key as a bearer token',
    type: 'switch',
  },
];

const result = ref<{ text: string; tone: string }>();

async function test(): Promise<void> {
  result.value = { text: '…', tone: 'soft' };
  result.value = await call<{ ms: number }>('POST', 'settings/test-model').then(
    ({ ms }) => ({ text: t('It routed a request in {ms} ms.', { ms }), tone: 'good' }),
    (error: unknown) => ({ text: explain(error), tone: 'bad' }),
  );
}
</script>

<template>
  <SettingsForm :title="t('The messenger’s model')" :fields="FIELDS">
    <template #intro>
      <p class="soft">
        {{ t('It only turns sentences into commands. Changing the address clears the key.') }}
      </p>
    </template>
    <WriteButton :run="test">{{ t('Test what is saved') }}</WriteButton>
    <p :class="result?.tone" role="status">{{ result?.text }}</p>
  </SettingsForm>
</template>
