<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import { useRouter } from 'vue-router';
import { proposePresetRun, proposeRun } from '#features/run';
import ModalDialog from '../../core/components/ModalDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api, filledIn } from '../../core/hub/api.js';
import { timeZone } from '../../core/hub/identity.js';
import { hosts, sessions } from '../../core/state/fleet.js';
import { isGoingAhead, review } from '../proposals/confirmation.js';
import LaterFields from './LaterFields.vue';
import { t } from './phrases.js';

const { preset } = defineProps<{ preset?: string }>();
const emit = defineEmits<{ close: [] }>();
const router = useRouter();
const writable = computed(() =>
  hosts.value.filter(({ status, mode }) => status !== 'invited' && mode !== 'read-only'),
);
const form = reactive({
  host: preset ? '' : (writable.value[0]?.name ?? ''),
  directory: '',
  prompt: '',
  name: '',
  agent: '',
  model: '',
  worktree: '',
  check: '',
  when: '',
});

/** The form is only out of sight meanwhile, so that a cancelled or failed start loses nothing. */
const isReviewing = ref(false);

const agents = computed(() =>
  hosts.value
    .find(({ name }) => name === form.host)
    ?.agents?.filter(({ capabilities }) => capabilities.includes('run')),
);
const directories = computed(() => {
  const workspaces = Object.keys(
    hosts.value.find(({ name }) => name === form.host)?.workspaces ?? {},
  );
  const recent = [...sessions.value.values()]
    .filter(({ host }) => host === form.host)
    .map(({ cwd }) => cwd);
  return [...new Set([...workspaces, ...recent])].slice(0, 50);
});

async function submit(): Promise<void> {
  const { host, directory, ...fields } = form;
  const input = filledIn({ ...fields, timeZone: timeZone.value });
  const proposal = await (preset
    ? api.call(proposePresetRun, { ...input, preset, host: host || undefined })
    : api.call(proposeRun, { ...input, ...filledIn({ directory }), host }));
  isReviewing.value = true;
  const reviewed = await review(proposal, true);
  if (!isGoingAhead(reviewed)) return void (isReviewing.value = false);
  emit('close');
  const [first] = reviewed.steps;
  if (first?.state === 'done') await router.push(`/s/${first.session}`);
}
</script>

<template>
  <ModalDialog v-if="!isReviewing" :title="preset ?? t('new-session')" @close="emit('close')">
    <form class="stack">
      <div class="fields">
        <label class="field">
          <span>{{ t('host') }}</span>
          <select v-model="form.host" :required="!preset">
            <option v-if="preset" value="">{{ t('the-least-busy') }}</option>
            <option v-for="{ name } in writable" :key="name">{{ name }}</option>
          </select>
        </label>
        <label v-if="!preset" class="field">
          <span>{{ t('workspace-or-directory') }}</span>
          <input v-model="form.directory" list="directories" required />
        </label>
      </div>
      <datalist id="directories">
        <option v-for="directory in directories" :key="directory" :value="directory" />
      </datalist>
      <label class="field"
        ><span>{{ t(preset ? 'added-to-its-prompt' : 'first-prompt') }}</span
        ><textarea v-model="form.prompt" rows="4" />
      </label>
      <div class="row">
        <label class="field grow"
          ><span>{{ t('name') }}</span
          ><input v-model="form.name"
        /></label>
        <label class="field grow"
          ><span>{{ t('agent') }}</span
          ><select v-model="form.agent">
            <option value="">{{ t('default') }}</option>
            <option v-for="{ name } in agents" :key="name">{{ name }}</option>
          </select></label
        >
        <label class="field grow"
          ><span>{{ t('model') }}</span
          ><input v-model="form.model" :placeholder="t('default')"
        /></label>
      </div>
      <label class="field"
        ><span>{{ t('worktree-branch') }}</span
        ><input v-model="form.worktree" :placeholder="t('none')"
      /></label>
      <LaterFields v-model:check="form.check" v-model:when="form.when" :host="form.host" />
      <footer class="row">
        <WriteButton submits class="primary" :run="submit">{{ t('review') }}</WriteButton>
      </footer>
    </form>
  </ModalDialog>
</template>
