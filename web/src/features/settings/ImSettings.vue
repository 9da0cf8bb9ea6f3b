<script setup lang="ts">
import { computed, ref } from 'vue';
import { IM_CREDENTIALS } from '#protocol';
import RemoveButton from '../../core/components/RemoveButton.vue';
import { saveSettings, settings, type Field } from './hub-settings.js';
import { t } from './phrases.js';
import SettingsForm from './SettingsForm.vue';

const gate = computed((): Field[] => [
  { key: 'prefix', label: t('required-prefix'), type: 'text' },
  { key: 'confirm_words', label: t('words-that-confirm'), type: 'list' },
  { key: 'cancel_words', label: t('words-that-cancel'), type: 'list' },
  { key: 'expiry_seconds', label: t('proposal-expiry'), type: 'number' },
  { key: 'enabled', label: t('answer-messages'), type: 'switch' },
  { key: 'quote_message', label: t('quote-message'), type: 'switch' },
]);

const platform = ref('dingtalk');
const storedKeys = (name: string): string[] =>
  Object.keys(settings.value ?? {}).filter((key) => key.startsWith(`im.platforms.${name}.`));

const platforms = computed(() => {
  const mentioned = Object.keys(settings.value ?? {}).flatMap(
    (key) => /^\w+\.platforms\.([^.]+)/.exec(key)?.[1] ?? [],
  );
  return [...new Set([...Object.keys(IM_CREDENTIALS), ...mentioned])];
});

const fields = computed((): Field[] => {
  const optional = platform.value === 'dingtalk' ? ['card_template_id'] : [];
  const credentials = [...(IM_CREDENTIALS[platform.value] ?? []), ...optional];
  return [
    ...credentials.map((name): Field => ({
      key: `im.platforms.${platform.value}.${name}`,
      label: name,
      type: 'secret',
    })),
    ...gate.value.map((field) => ({
      ...field,
      key: `gate.platforms.${platform.value}.${field.key}`,
      fallback: `gate.${field.key}`,
    })),
  ];
});

const forget = (): Promise<void> =>
  saveSettings(Object.fromEntries(storedKeys(platform.value).map((key) => [key, null])));
</script>

<template>
  <SettingsForm :key="platform" :title="t('a-platform')" :fields>
    <template #intro>
      <div class="row wrap">
        <select v-model="platform" :aria-label="t('a-platform')">
          <option v-for="name in platforms" :key="name" :value="name">
            {{ name }}{{ storedKeys(name).length > 0 ? ' ✓' : '' }}
          </option>
        </select>
        <p class="soft small">
          {{ t('credentials-hint') }}
        </p>
      </div>
    </template>
    <RemoveButton
      v-if="storedKeys(platform).length > 0"
      :verb="t('remove')"
      :name="platform"
      :effect="t('remove-platform-effect')"
      :remove="forget"
    />
  </SettingsForm>
  <SettingsForm
    :title="t('every-platform-by-default')"
    :fields="gate.map((field) => ({ ...field, key: `gate.${field.key}` }))"
  />
</template>
