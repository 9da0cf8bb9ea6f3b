<script setup lang="ts">
import { reactive, ref } from 'vue';
import type { Preset } from '#features/presets';
import WriteButton from '../../components/WriteButton.vue';
import { call, filledIn } from '../../hub/api.js';
import { isAdmin, me } from '../../hub/identity.js';
import { t } from '../../words.js';
import RunDialog from '../board/RunDialog.vue';
import RemoveButton from '../settings/RemoveButton.vue';
import { useListing } from './use-listing.js';

const EMPTY = { name: '', workspace: '', agent: '', model: '', check: '', prompt: '' };
const FIELDS = {
  name: 'Name',
  workspace: 'Workspace',
  agent: 'Agent',
  model: 'Model',
  check: 'Check afterwards',
} as const;

const { listing, reload } = useListing<Preset[]>('presets');
const form = reactive({ ...EMPTY });
const running = ref<string>();

async function add(): Promise<void> {
  await call('POST', 'presets', filledIn(form));
  Object.assign(form, EMPTY);
  reload();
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
      <button class="button" :aria-label="`${t('Run')} ${name}`" @click="running = name">
        {{ t('Run') }}
      </button>
      <RemoveButton
        v-if="isAdmin || author === me?.name"
        :verb="t('Remove')"
        :name
        :effect="t('Schedules that were made from it go on.')"
        :remove="() => call('DELETE', `presets/${encodeURIComponent(name)}`).then(reload)"
      />
    </div>
  </div>
  <form class="card padded stack">
    <h2>{{ t('New preset') }}</h2>
    <div class="fields">
      <label v-for="(label, key) in FIELDS" :key class="field">
        <span>{{ t(label) }}</span><input
          v-model.trim="form[key]"
          :required="key === 'name' || key === 'workspace'"
        />
      </label>
    </div>
    <label class="field"
      ><span>{{ t('First prompt') }}</span
      ><textarea v-model="form.prompt" rows="3" />
    </label>
    <div>
      <WriteButton submits class="primary" :run="add">{{ t('Add') }}</WriteButton>
    </div>
  </form>
  <RunDialog v-if="running" :preset="running" @close="running = undefined" />
</template>
