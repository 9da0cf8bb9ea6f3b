<script setup lang="ts">
import { computed, ref } from 'vue';
import {
  isPortable,
  proposeExtensionChange,
  proposeExtensionCopy,
  type ExtensionInventory,
  type ExtensionVerb,
  type MatrixCell,
  type MatrixRow,
} from '#features/extensions';
import ModalDialog from '../../core/components/ModalDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { isOwnerOrAdmin, may } from '../../core/hub/identity.js';
import { hosts } from '../../core/state/fleet.js';
import { voice } from '../../core/translation.js';
import { review } from '../proposals/confirmation.js';
import { t } from './phrases.js';
import StandingMark from './StandingMark.vue';

const { row, cell, inventory } = defineProps<{
  row: MatrixRow;
  cell: MatrixCell;
  inventory: ExtensionInventory;
}>();
const emit = defineEmits<{ close: [] }>();

const obstacle = computed(() => {
  const { owner, mode } = hosts.value.find(({ name }) => name === cell.host) ?? {};
  if (!may(proposeExtensionChange) || !isOwnerOrAdmin(owner)) return t('owner-only');
  if (mode === 'read-only') return voice.value.say('host-read-only');
  if (cell.extension?.fixed) return voice.value.say('extension-fixed');
  const { manageable } = inventory.hosts.find(({ host }) => host === cell.host) ?? {};
  return manageable ? undefined : voice.value.say('extensions-unmanaged');
});

/** The usual version comes first, and then the same agent's, which needs no translation. */
const sources = computed(() => {
  const rank = ({ standing, agent }: MatrixCell): number =>
    (standing === 'enabled' ? 0 : 2) + (agent === cell.agent ? 0 : 1);
  const own = cell.standing === 'removed' ? undefined : cell.extension?.digest;
  return row.cells
    .filter(({ extension: it }) => it && !it.removed && !it.fixed && it.digest !== own)
    .sort((a, b) => rank(a) - rank(b));
});
const chosen = ref(0);

async function change(verb: ExtensionVerb, { extension }: MatrixCell): Promise<void> {
  const { host, agent, kind, name, project } = extension!;
  const target = [cell.host, cell.agent, cell.project].filter(Boolean).join(':');
  const input = { host, agent, kind, name, project };
  const proposal = await (verb === 'copy'
    ? api.call(proposeExtensionCopy, { ...input, to: [target] })
    : api.call(proposeExtensionChange, { ...input, verb }));
  emit('close');
  await review(proposal, true);
}
</script>

<template>
  <ModalDialog :title="`${row.name} · ${cell.host} · ${cell.agent}`" @close="emit('close')">
    <p class="row">
      <span class="tag">{{ t(`kind-${row.kind}`) }}</span>
      <StandingMark :standing="cell.standing" spelled />
    </p>
    <dl v-if="cell.extension" class="facts">
      <dt>{{ t('where') }}</dt>
      <dd class="mono">{{ cell.extension.path }}</dd>
      <template v-if="cell.project">
        <dt>{{ t('project') }}</dt>
        <dd class="mono">{{ cell.project }}</dd>
      </template>
      <dt>{{ t('digest') }}</dt>
      <dd class="mono">{{ cell.extension.digest }}</dd>
      <template v-if="cell.extension.secrets.length > 0">
        <dt>{{ t('variables') }}</dt>
        <dd class="mono">{{ cell.extension.secrets.join(', ') }}</dd>
      </template>
    </dl>
    <p v-if="cell.extension?.owner" class="soft">
      {{ t('read-from-owner', { owner: cell.extension.owner }) }}
    </p>
    <p v-if="obstacle" class="soft">{{ obstacle }}</p>
    <template v-else>
      <label v-if="isPortable(row.kind) && sources.length > 0" class="field">
        <span>{{ t('copy-from') }}</span>
        <select v-model="chosen">
          <option v-for="({ host, agent, extension }, at) in sources" :key="at" :value="at">
            {{ host }} · {{ agent }} · {{ extension!.digest }}
          </option>
        </select>
      </label>
      <footer class="row wrap">
        <WriteButton
          v-if="isPortable(row.kind) && sources.length > 0"
          :run="() => change('copy', sources[chosen]!)"
        >
          {{ t('copy-here') }}
        </WriteButton>
        <WriteButton v-if="cell.standing === 'removed'" :run="() => change('restore', cell)">
          {{ t('restore') }}
        </WriteButton>
        <template v-else-if="cell.extension">
          <WriteButton :run="() => change(cell.extension!.enabled ? 'disable' : 'enable', cell)">
            {{ t(cell.extension.enabled ? 'disable' : 'enable') }}
          </WriteButton>
          <WriteButton v-if="!cell.extension.owner" :run="() => change('remove', cell)">
            {{ t('remove') }}
          </WriteButton>
        </template>
      </footer>
    </template>
  </ModalDialog>
</template>

<style scoped>
.facts {
  display: grid;
  grid-template-columns: max-content 1fr;
  align-items: baseline;
  gap: 4px 14px;
}
dt {
  color: var(--ink-soft);
}
</style>
