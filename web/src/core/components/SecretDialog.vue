<script setup lang="ts">
import { t } from '../translation.js';
import CopyLine from './CopyLine.vue';
import ModalDialog from './ModalDialog.vue';

export interface Secret {
  title: string;
  about: string;
  text: string;
}

const secret = defineModel<Secret>();
</script>

<template>
  <ModalDialog v-if="secret" :title="secret.title" @close="secret = undefined">
    <p class="soft">{{ secret.about }} {{ t('shown-once') }}</p>
    <CopyLine :text="secret.text" />
  </ModalDialog>
</template>
