<script setup lang="ts">
import { ref } from 'vue';
import { t } from '../translation.js';
import ModalDialog from './ModalDialog.vue';
import WriteButton from './WriteButton.vue';

const { remove } = defineProps<{
  verb: string;
  name: string;
  effect: string;
  remove: () => Promise<unknown>;
}>();
const isAsking = ref(false);

async function go(): Promise<void> {
  await remove();
  isAsking.value = false;
}
</script>

<template>
  <button
    type="button"
    class="button quiet"
    :aria-label="`${verb} ${name}`"
    @click="isAsking = true"
  >
    {{ verb }}
  </button>
  <ModalDialog v-if="isAsking" :title="`${verb} ${name}?`" @close="isAsking = false">
    <p>{{ effect }}</p>
    <footer class="row">
      <button class="button" @click="isAsking = false">{{ t('cancel') }}</button>
      <WriteButton class="bad" :confirms="name" :run="go">{{ verb }}</WriteButton>
    </footer>
  </ModalDialog>
</template>
