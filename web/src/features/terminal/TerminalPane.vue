<script setup lang="ts">
import '@xterm/xterm/css/xterm.css';
import { useResizeObserver, useTimeoutFn } from '@vueuse/core';
import { Terminal } from '@xterm/xterm';
import { Eye, Keyboard } from 'lucide-vue-next';
import { onMounted, onScopeDispose, ref, useTemplateRef, watch } from 'vue';
import { paint, proposeLease, releaseLease } from '#features/terminal';
import type { Session } from '#protocol';
import { isAction, type ActionOf } from '#registry/actions';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { onConnect, onHub, tell } from '../../core/hub/socket.js';
import { explain, toastError } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';
import { propose } from '../proposals/confirmation.js';
import { t } from './phrases.js';

/** A character is about this much of its font's size wide. */
const CHARACTER_WIDTH = 0.61;
const MARGIN_PX = 8;
const FONT_PX = { least: 5, most: 14 };
/** A phone's keyboard lacks these. */
const KEYS = { Esc: '\x1b', Tab: '\t', '↑': '\x1b[A', '↓': '\x1b[B', '⏎': '\r' };

const { session } = defineProps<{ session: Session }>();
const screen = useTemplateRef('screen');
const failure = ref('');
const lease = ref<ActionOf<'lease'>>();
const expiry = useTimeoutFn(
  () => (lease.value = undefined),
  () => (lease.value?.minutes ?? 0) * 60_000,
  { immediate: false },
);

const terminal = new Terminal({
  scrollback: 0,
  disableStdin: true,
  fontFamily: getComputedStyle(document.body).getPropertyValue('--mono'),
  theme: { background: '#16181d', foreground: '#d7dae0' },
});

/** The pane keeps its owner's size, so it is the letters that shrink to fit. */
function fit(): void {
  const size = ((screen.value?.clientWidth ?? 0) - 2 * MARGIN_PX) / terminal.cols / CHARACTER_WIDTH;
  terminal.options.fontSize = Math.min(FONT_PX.most, Math.max(FONT_PX.least, size));
}

function mirror(): void {
  tell('terminal.watch', { session: session.id }).catch(
    (error: unknown) => (failure.value = explain(error)),
  );
}

function type(keys: string): void {
  if (!lease.value) return;
  tell('terminal.type', { lease: lease.value.lease, keys }).catch((error: unknown) => {
    toastError(error);
    release();
  });
}

async function acquire(): Promise<void> {
  const [step] = (await propose(api.call(proposeLease, { session: session.id }))).steps;
  if (step?.state !== 'done' || !isAction(step.action, 'lease')) return;
  lease.value = step.action;
  expiry.start();
  // The dialog gives the focus back to its button as it closes.
  setTimeout(() => terminal.focus(), 50);
}

function release(): void {
  // It may have run out already, and will in any case.
  if (lease.value) api.call(releaseLease, { lease: lease.value.lease }).catch(() => {});
  lease.value = undefined;
}

onHub('frame', ({ session: id, frame }) => {
  if (id !== session.id) return;
  failure.value = frame ? '' : voice.value.say('no-screen');
  if (!frame) return;
  if (frame.columns !== terminal.cols || frame.rows !== terminal.rows)
    terminal.resize(frame.columns, frame.rows);
  fit();
  terminal.write(paint(frame));
});
terminal.onData(type);
// Without a lease, Tab leaves the terminal. With one it is the agent's, and Ctrl-] gives the keys back.
terminal.attachCustomKeyEventHandler(({ ctrlKey, key }) => {
  if (ctrlKey && key === ']') release();
  return !!lease.value;
});
watch(lease, (held) => (terminal.options.disableStdin = !held));
watch([() => session.worker, () => session.lastSeenAt], mirror);
useResizeObserver(screen, fit);
onConnect(mirror);
onMounted(() => {
  terminal.open(screen.value!);
  // Agents take a paste as one piece only if it is bracketed.
  terminal.write('\x1b[?2004h');
  mirror();
});
onScopeDispose(() => {
  release();
  void tell('terminal.watch', {});
  terminal.dispose();
});
</script>

<template>
  <div class="pane">
    <div class="row wrap bar">
      <component :is="lease ? Keyboard : Eye" :size="16" class="soft" />
      <p :class="['grow', failure ? 'bad' : 'soft']" role="status">
        {{ failure || t(lease ? 'typing-hint' : 'read-only') }}
      </p>
      <button v-if="lease" class="button" @click="release">{{ t('stop-typing') }}</button>
      <WriteButton
        v-else-if="may(proposeLease) && session.control === 'tmux' && !failure"
        :run="acquire"
      >
        {{ t('type-here') }}
      </WriteButton>
    </div>
    <div
      ref="screen"
      :class="['screen', { stale: failure }]"
      tabindex="0"
      role="region"
      :aria-label="t('terminal')"
    />
    <div v-if="lease" class="row bar keys">
      <button v-for="(keys, name) in KEYS" :key="name" class="button grow" @click="type(keys)">
        {{ name }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.pane {
  display: grid;
  grid-template-rows: auto minmax(0, 1fr) auto;
}
.bar {
  padding: 8px 24px;
}
.screen {
  overflow: auto;
  padding: 8px;
  background: #16181d;
}
.screen :deep(.xterm-viewport) {
  background: none;
  overflow: hidden;
}
.screen :deep(*) {
  overflow-wrap: normal;
}
.stale {
  opacity: 0.4;
}
.keys {
  display: none;
}

@media (max-width: 760px) {
  .bar {
    padding: 8px 12px;
  }
  .keys {
    display: flex;
  }
}
</style>
