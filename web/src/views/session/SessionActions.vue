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
import type { Session } from '#protocol';
import ModalDialog from '../../components/ModalDialog.vue';
import WriteButton from '../../components/WriteButton.vue';
import { call, sessionPath } from '../../hub/api.js';
import { canAct } from '../../hub/identity.js';
import { propose } from '../../state/confirmation.js';
import { putSession } from '../../state/fleet.js';
import { toast } from '../../state/toasts.js';
import { t, type Word } from '../../words.js';

const { session } = defineProps<{ session: Session }>();
const newName = ref<string>();

const isWorking = computed(() => ['busy', 'waiting', 'stalled'].includes(session.status));
const control = computed(() =>
  canAct.value && session.status !== 'offline' ? session.control : 'none',
);

const items = computed(() => {
  const all: [label: Word, isOffered: boolean, run: () => unknown][] = [
    ['Copy link', true, copyLink],
    ['Export as Markdown', session.lastSeenAt === undefined, download],
    [session.pinned ? 'Unpin' : 'Pin', true, () => mark({ pinned: !session.pinned })],
    [session.hidden ? 'Unhide' : 'Hide', true, () => mark({ hidden: !session.hidden })],
    ['Rename…', canAct.value, () => (newName.value = session.name)],
    [
      'Exit…',
      control.value !== 'none' && !!session.worker && !session.sharesWorker,
      () => act('exit'),
    ],
  ];
  return all.filter(([, isOffered]) => isOffered);
});

function act(verb: 'interrupt' | 'takeover' | 'exit', body?: object): Promise<unknown> {
  return propose(sessionPath(session.id, `/${verb}`), body);
}

async function mark(changes: object): Promise<void> {
  putSession(await call<Session>('PATCH', sessionPath(session.id), changes));
  newName.value = undefined;
}

function download(): void {
  const href = `/api/${sessionPath(session.id, '/export')}`;
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}

async function copyLink(): Promise<void> {
  await navigator.clipboard.writeText(`${location.origin}/s/${session.id}`);
  toast(t('Copied.'));
}
</script>

<template>
  <WriteButton
    v-if="(control === 'tmux' || control === 'native') && isWorking"
    :run="() => act('interrupt')"
  >
    <Square :size="12" />{{ t('Interrupt') }}
  </WriteButton>
  <!-- The proposal says what a busy session would lose, so the dialog is where force is agreed to. -->
  <WriteButton v-if="control === 'takeover'" :run="() => act('takeover', { force: isWorking })">
    {{ t(session.worker ? 'Take over' : 'Resume') }}
  </WriteButton>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger class="button icon" :aria-label="t('More actions')"
      ><Ellipsis :size="16"
    /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="card menu" align="end" :side-offset="4">
        <DropdownMenuItem
          v-for="[label, , run] in items"
          :key="label"
          class="menu-item"
          @select="run"
          >{{ t(label) }}</DropdownMenuItem
        >
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
  <ModalDialog v-if="newName !== undefined" :title="t('Rename')" @close="newName = undefined">
    <form class="row">
      <input v-model="newName" class="grow" maxlength="60" :aria-label="t('Name')" />
      <WriteButton submits class="primary" :run="() => mark({ name: newName })">{{
        t('Save')
      }}</WriteButton>
    </form>
  </ModalDialog>
</template>
