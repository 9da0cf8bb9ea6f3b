<script setup lang="ts">
import { computed, ref } from 'vue';
import { testModel } from '#features/settings';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { explain } from '../../core/state/toasts.js';
import type { Field } from './hub-settings.js';
import { t } from './phrases.js';
import SettingsForm from './SettingsForm.vue';

const fields = computed((): Field[] => [
  { key: 'messenger.model', label: t('model'), type: 'text' },
  { key: 'messenger.base_url', label: t('base-url'), type: 'text' },
  { key: 'messenger.api_key', label: t('api-key'), type: 'secret' },
  {
    key: 'messenger.provider',
    label: t('provider'),
    type: ['openai', 'anthropic', 'openai-compatible'],
  },
  { key: 'messenger.timeout_seconds', label: t('timeout-in-seconds'), type: 'number' },
  { key: 'chat.language', label: t('reply-language'), type: ['auto', 'en', 'zh'] },
  {
    key: 'messenger.bearer_auth',
    label: t('bearer-auth'),
    type: 'switch',
  },
]);

const result = ref<{ text: string; tone: string }>();

async function test(): Promise<void> {
  result.value = { text: '…', tone: 'soft' };
  result.value = await api.call(testModel).then(
    ({ ms }) => ({ text: t('model-works', { ms }), tone: 'good' }),
    (error: unknown) => ({ text: explain(error), tone: 'bad' }),
  );
}
</script>

<template>
  <SettingsForm :title="t('messenger-model')" :fields>
    <template #intro>
      <p class="soft">
        {{ t('model-hint') }}
      </p>
    </template>
    <WriteButton :run="test">{{ t('test-what-is-saved') }}</WriteButton>
    <p :class="result?.tone" role="status">{{ result?.text }}</p>
  </SettingsForm>
</template>
