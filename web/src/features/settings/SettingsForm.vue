<script setup lang="ts">
import { onMounted, ref } from 'vue';
import type { SettingValues } from '#features/settings';
import WriteButton from '../../core/components/WriteButton.vue';
import { toast } from '../../core/state/toasts.js';
import { loadSettings, saveSettings, settings, type Field } from './hub-settings.js';
import { t } from './phrases.js';

defineProps<{ title: string; fields: Field[] }>();
/** Only what was touched is sent, so a secret that was left alone stays as it is. */
const changes = ref<SettingValues>({});

function shown({ key, type, fallback }: Field): unknown {
  if (key in changes.value) return changes.value[key];
  return type === 'secret' ? '' : (settings.value?.[key] ?? settings.value?.[fallback ?? '']);
}

function change({ key, type }: Field, event: Event): void {
  const { value, checked } = event.target as HTMLInputElement;
  const text = value.trim();
  const parsed =
    type === 'number'
      ? Number(text)
      : type === 'list'
        ? text.split(/\s*[,，]\s*/).filter(Boolean)
        : text;
  changes.value[key] = type === 'switch' ? checked : text === '' ? null : parsed;
}

async function save(): Promise<void> {
  await saveSettings(changes.value);
  changes.value = {};
  toast(t('saved'));
}

onMounted(loadSettings);
</script>

<template>
  <form v-if="settings" class="card padded stack" :aria-label="title">
    <h2>{{ title }}</h2>
    <slot name="intro" />
    <div class="fields">
      <label
        v-for="field in fields.filter(({ type }) => type !== 'switch')"
        :key="field.key"
        class="field"
      >
        <span>{{ field.label }}</span>
        <select
          v-if="Array.isArray(field.type)"
          :value="shown(field) ?? ''"
          @change="change(field, $event)"
        >
          <option value="">{{ t('default') }}</option>
          <option v-for="option in field.type" :key="option">{{ option }}</option>
        </select>
        <input
          v-else
          :type="field.type === 'secret' ? 'password' : field.type === 'number' ? 'number' : 'text'"
          :value="[shown(field) ?? ''].flat().join(', ')"
          :placeholder="field.type === 'secret' && settings[field.key] ? t('secret-set') : ''"
          autocomplete="off"
          step="any"
          @change="change(field, $event)"
        />
      </label>
    </div>
    <label
      v-for="field in fields.filter(({ type }) => type === 'switch')"
      :key="field.key"
      class="row"
    >
      <input type="checkbox" :checked="!!shown(field)" @change="change(field, $event)" />{{
        field.label
      }}
    </label>
    <div class="row wrap">
      <WriteButton submits class="primary" :run="save">{{ t('save') }}</WriteButton>
      <slot />
    </div>
  </form>
</template>
