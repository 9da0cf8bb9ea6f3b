<script setup lang="ts">
import { useTextareaAutosize } from '@vueuse/core';
import { useTemplateRef } from 'vue';

defineProps<{ label: string }>();
const text = defineModel<string>({ required: true });
const box = useTemplateRef<HTMLTextAreaElement>('box');
useTextareaAutosize({ element: box, input: text });

/** Enter also picks a word in a Chinese input method, and on a phone it is the only way to a new line. */
function onEnter(event: KeyboardEvent): void {
  if (event.isComposing || matchMedia('(pointer: coarse)').matches) return;
  event.preventDefault();
  if (!event.repeat) box.value!.form!.querySelector<HTMLElement>('[type=submit]')!.click();
}
</script>

<template>
  <textarea
    ref="box"
    v-model="text"
    rows="1"
    :placeholder="label"
    :aria-label="label"
    @keydown.enter.exact="onEnter"
  />
</template>

<style scoped>
textarea {
  min-height: 40px;
  max-height: 30vh;
}
</style>
