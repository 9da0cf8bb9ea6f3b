<script setup lang="ts">
import { computed, ref } from 'vue';
import { IM_CREDENTIALS } from '#protocol';
import RemoveButton from '../../core/components/RemoveButton.vue';
import { t } from '../../core/translation.js';
import { saveSettings, settings, type Field } from './hub-settings.js';
import SettingsForm from './SettingsForm.vue';

const gate = computed((): Field[] => [
  { key: 'prefix', label: t('Required prefix'), type: 'text' },
  { key: 'confirm_words', label: t('Words that confirm'), type: 'list' },
  { key: 'cancel_words', label: t('Words that cancel'), type: 'list' },
  { key: 'expiry_seconds', label: t('A proposal expires after, in seconds'), type: 'number' },
  { key: 'enabled', label: t('Answer messages'), type: 'switch' },
  { key: 'quote_message', label: t('Quote the message being answered'), type: 'switch' },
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
  <SettingsForm :key="platform" :title="t('A platform')" :fields>
    <template #intro>
      <div class="row wrap">
        <select v-model="platform" :aria-label="t('A platform')">
          <option v-for="name in platforms" :key="name" :value="name">
            {{ name }}{{ storedKeys(name).length > 0 ? ' ✓' : '' }}
          </option>
        </select>
        <p class="soft small">
          {{ t('Credentials apply when “agentmesh im start” next runs on the hub’s machine.') }}
        </p>
      </div>
    </template>
    <RemoveButton
      v-if="storedKeys(platform).length > 0"
      :verb="t('Remove')"
      :name="platform"
      :effect="t('Its credentials are forgotten.')"
      :remove="forget"
    />
  </SettingsForm>
  <SettingsForm
    :title="t('Every platform, by default')"
    :fields="gate.map((field) => ({ ...field, key: `gate.${field.key}` }))"
  />
</template>
