<script setup lang="ts">
import { useRoute } from 'vue-router';
import { accessLosses, me } from '../hub/identity.js';
import AppShell from './AppShell.vue';
import ToastList from './ToastList.vue';

const route = useRoute();
</script>

<template>
  <AppShell v-if="me && route.meta.under"><RouterView :key="accessLosses" /></AppShell>
  <RouterView v-else />
  <ToastList />
</template>
