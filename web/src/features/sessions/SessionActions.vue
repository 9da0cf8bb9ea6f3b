<script setup lang="ts">
import { Ellipsis, Square } from 'lucide-vue-next';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuTrigger,
} from 'reka-ui';
import { computed, ref } from 'vue';
import { requestFor } from '#api';
import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import { markSession } from '#features/marks';
import { exportSession } from '#features/transcripts';
import type { InputOf, Session } from '#protocol';
import ModalDialog from '../../core/components/ModalDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { isWorking, putSession } from '../../core/state/fleet.js';
import { toast } from '../../core/state/toasts.js';
import { propose } from '../proposals/confirmation.js';
import { t } from './phrases.js';

const { session } = defineProps<{ session: Session }>();
const newName = ref<string>();

const control = computed(() =>
  may(proposeInterrupt) && session.status !== 'offline' ? session.control : 'none',
);

const items = computed(() => {
  const all: [label: string, isOffered: boolean, run: () => unknown][] = [
    [t('copy-link'), true, copyLink],
    [t('export-as-markdown'), session.lastSeenAt === undefined, download],
    [t(session.pinned ? 'unpin' : 'pin'), true, () => mark({ pinned: !session.pinned })],
    [t(session.hidden ? 'unhide' : 'hide'), true, () => mark({ hidden: !session.hidden })],
    [
      t('rename-item'),
      may(markSession, { name: session.name }),
      () => (newName.value = session.name),
    ],
    [
      t('exit'),
      control.value !== 'none' && !!session.worker && !session.sharesWorker,
      () => propose(api.call(proposeExit, { session: session.id })),
    ],
  ];
  return all.filter(([, isOffered]) => isOffered);
});

async function mark(changes: InputOf<typeof markSession>): Promise<void> {
  putSession(await api.call(markSession, { ...changes, session: session.id }));
  newName.value = undefined;
}

function download(): void {
  const href = requestFor(exportSession, { session: session.id }).path;
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}

async function copyLink(): Promise<void> {
  await navigator.clipboard.writeText(`${location.origin}/s/${session.id}`);
  toast(t('copied'));
}
</script>

<template>
  <WriteButton
    v-if="(control === 'tmux' || control === 'native') && isWorking(session)"
    :run="() => propose(api.call(proposeInterrupt, { session: session.id }))"
  >
    <Square :size="12" />{{ t('interrupt') }}
  </WriteButton>
  <!-- The proposal says what a busy session would lose, so the dialog is where force is agreed to. -->
  <WriteButton
    v-if="control === 'takeover'"
    :run="
      () => propose(api.call(proposeTakeover, { session: session.id, force: isWorking(session) }))
    "
  >
    {{ t(session.worker ? 'take-over' : 'resume') }}
  </WriteButton>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger class="button icon" :aria-label="t('more-actions')"
      ><Ellipsis :size="16"
    /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="card menu" align="end" :side-offset="4">
        <DropdownMenuItem
          v-for="[label, , run] in items"
          :key="label"
          class="menu-item"
          @select="run"
          >{{ label }}</DropdownMenuItem
        >
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
  <ModalDialog v-if="newName !== undefined" :title="t('rename')" @close="newName = undefined">
    <form class="row">
      <input v-model="newName" class="grow" maxlength="60" :aria-label="t('name')" />
      <WriteButton submits class="primary" :run="() => mark({ name: newName })">{{
        t('save')
      }}</WriteButton>
    </form>
  </ModalDialog>
</template>
