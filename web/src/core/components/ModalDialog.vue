<script setup lang="ts">
import { X } from 'lucide-vue-next';
import {
  DialogClose,
  DialogContent,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import { t } from '../translation.js';

defineProps<{
  title: string;
  /** A click beside the dialog closes it. Set it only where a stray click can lose nothing. */
  light?: boolean;
}>();
defineEmits<{ close: [] }>();
</script>

<template>
  <DialogRoot open @update:open="$emit('close')">
    <DialogPortal>
      <DialogOverlay class="dialog-overlay" />
      <DialogContent
        class="dialog card stack"
        :aria-describedby="undefined"
        @pointer-down-outside="light || $event.preventDefault()"
      >
        <DialogTitle class="dialog-title">{{ title }}</DialogTitle>
        <slot />
        <DialogClose class="button quiet icon dialog-close" :aria-label="t('close')"
          ><X :size="16"
        /></DialogClose>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.dialog-overlay {
  position: fixed;
  inset: 0;
  z-index: 10;
  background: rgb(10 10 16 / 45%);
}
.dialog {
  position: fixed;
  top: 12vh;
  left: 50%;
  z-index: 11;
  width: min(600px, 100vw - 20px);
  max-height: 80dvh;
  padding: 16px 20px 20px;
  gap: 14px;
  overflow: auto;
  translate: -50%;
  box-shadow: var(--shadow);
  --ground: var(--surface);
}
.dialog-title {
  padding-right: 36px;
  font-size: 16px;
}
.dialog-close {
  position: absolute;
  top: 10px;
  right: 10px;
}
.dialog footer {
  justify-content: end;
}
</style>
