<script setup lang="ts">
import CopyLine from '../../components/CopyLine.vue';
import ModalDialog from '../../components/ModalDialog.vue';
import { t } from '../../words.js';

export interface Secret {
  title: string;
  about: string;
  text: string;
}

const secret = defineModel<Secret>();
</script>

<template>
  <ModalDialog v-if="secret" :title="secret.title" @close="secret = undefined">
    <p class="soft">{{ secret.about }} {{ t('It is shown only now.') }}</p>
    <CopyLine :text="secret.text" />
  </ModalDialog>
</template>
