<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue';
import { toast } from '../state/toasts.js';
import { t } from '../translation.js';
import { useSteady } from './use-steady.js';

// Every button that changes something is one of these, so that it acts once and only when meant.
const { run, confirms, submits, disabled } = defineProps<{
  /** The button takes no other click until this has ended. */
  run: () => unknown;
  /** A click decides this with no dialog to ask again, so the button waits until both stand still. */
  confirms?: string;
  /** It is then its form's button, which Enter in a field presses too. */
  submits?: boolean;
  disabled?: boolean;
}>();
const button = useTemplateRef('button');
const isRunning = ref(false);
const steady =
  confirms === undefined
    ? undefined
    : useSteady(
        () => button.value,
        () => confirms,
      );
const isWaiting = computed(() => isRunning.value || steady?.isSteady.value === false);

async function press({ detail: clicks }: MouseEvent): Promise<void> {
  steady?.look();
  // The first half of a double click may have gone to a button that was here before.
  if (isRunning.value || clicks > 1) return;
  if (isWaiting.value) return toast(t('button-moved'), 'plain');
  if (submits && !button.value!.form!.reportValidity()) return;
  isRunning.value = true;
  try {
    await run();
  } finally {
    isRunning.value = false;
  }
}
</script>

<template>
  <button
    ref="button"
    class="button"
    :type="submits ? 'submit' : 'button'"
    :disabled
    :aria-disabled="isWaiting || undefined"
    @click.prevent="press"
    @keydown.enter="$event.repeat && $event.preventDefault()"
  >
    <slot />
  </button>
</template>
