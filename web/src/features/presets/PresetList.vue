<script setup lang="ts">
import { reactive, ref } from 'vue';
import { addPreset, listPresets, removePreset } from '#features/presets';
import RemoveButton from '../../core/components/RemoveButton.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api, filledIn } from '../../core/hub/api.js';
import { isOwnerOrAdmin } from '../../core/hub/identity.js';
import { useListing } from '../../core/hub/use-listing.js';
import RunDialog from '../run/RunDialog.vue';
import { t } from './phrases.js';

const EMPTY = { name: '', workspace: '', agent: '', model: '', check: '', prompt: '' };
const FIELDS = {
  name: 'name',
  workspace: 'workspace',
  agent: 'agent',
  model: 'model',
  check: 'check-afterwards',
} as const;

const { result: listing, refresh } = useListing(listPresets, {});
const form = reactive({ ...EMPTY });
const running = ref<string>();

async function add(): Promise<void> {
  await api.call(addPreset, { ...filledIn(form), name: form.name, workspace: form.workspace });
  Object.assign(form, EMPTY);
  refresh();
}
</script>

<template>
  <div v-if="listing?.length" class="card lines">
    <div
      v-for="{ name, author, workspace, agent, model, check, prompt } in listing"
      :key="name"
      class="row wrap"
    >
      <div class="grow entry">
        <b>{{ name }}</b>
        <span class="soft small">
          · {{ [workspace, agent, model, check, author].filter(Boolean).join(' · ') }}</span
        >
        <p class="cut soft">{{ prompt }}</p>
      </div>
      <button class="button" :aria-label="`${t('run')} ${name}`" @click="running = name">
        {{ t('run') }}
      </button>
      <RemoveButton
        v-if="isOwnerOrAdmin(author)"
        :verb="t('remove')"
        :name
        :effect="t('remove-preset-effect')"
        :remove="() => api.call(removePreset, { name }).then(refresh)"
      />
    </div>
  </div>
  <form class="card padded stack">
    <h2>{{ t('new-preset') }}</h2>
    <div class="fields">
      <label v-for="(label, key) in FIELDS" :key class="field">
        <span>{{ t(label) }}</span><input
          v-model.trim="form[key]"
          :required="key === 'name' || key === 'workspace'"
        />
      </label>
    </div>
    <label class="field"
      ><span>{{ t('first-prompt') }}</span
      ><textarea v-model="form.prompt" rows="3" />
    </label>
    <div>
      <WriteButton submits class="primary" :run="add">{{ t('add') }}</WriteButton>
    </div>
  </form>
  <RunDialog v-if="running" :preset="running" @close="running = undefined" />
</template>
