<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { ToastClose, ToastDescription, ToastProvider, ToastRoot, ToastViewport } from 'reka-ui';
import { toasts } from '../state/toasts.js';
import { t } from '../translation.js';
</script>

<template>
  <ToastProvider v-if="toasts.length > 0">
    <ToastRoot
      v-for="{ id, text, tone } in toasts"
      :key="id"
      :class="['toast card row', tone]"
      :duration="tone === 'bad' ? 12000 : 4000"
      @update:open="toasts = toasts.filter((each) => each.id !== id)"
    >
      <ToastDescription class="grow">{{ text }}</ToastDescription>
      <ToastClose class="button quiet icon" :aria-label="t('close')"><X :size="15" /></ToastClose>
    </ToastRoot>
    <ToastViewport class="toasts stack" />
  </ToastProvider>
</template>

<style>
.toasts {
  position: fixed;
  top: 12px;
  right: 12px;
  z-index: 30;
  width: min(420px, 100vw - 24px);
  padding: 0;
  list-style: none;
  pointer-events: auto;
}
.toast {
  padding: 6px 6px 6px 14px;
  box-shadow: var(--shadow);
}
</style>
