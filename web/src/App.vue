<script setup lang="ts">
import { useRoute } from 'vue-router';
import AppShell from './components/AppShell.vue';
import ToastList from './components/ToastList.vue';
import { accessLosses, me } from './hub/identity.js';

const route = useRoute();
</script>

<template>
  <AppShell v-if="me && route.name !== 'sign-in'"><RouterView :key="accessLosses" /></AppShell>
  <RouterView v-else />
  <ToastList />
</template>
