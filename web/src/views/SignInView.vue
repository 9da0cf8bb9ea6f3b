<script setup lang="ts">
import { ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import AppearanceButtons from '../components/AppearanceButtons.vue';
import CopyLine from '../components/CopyLine.vue';
import WriteButton from '../components/WriteButton.vue';
import { signIn } from '../hub/identity.js';
import { explain } from '../state/toasts.js';
import { t } from '../words.js';

const route = useRoute();
const router = useRouter();
const token = ref('');
const failure = ref('');

async function submit(secret: string): Promise<void> {
  try {
    await signIn(secret);
    await router.replace(typeof route.query.next === 'string' ? route.query.next : '/');
  } catch (error) {
    failure.value = explain(error);
  }
}

watch(
  () => route.hash,
  (hash) => hash && submit(hash.slice(1)),
  { immediate: true },
);
</script>

<template>
  <main class="card stack">
    <header class="row">
      <img src="/icon.svg" alt="" width="26" height="26" />
      <h1 class="grow">agentmesh</h1>
      <AppearanceButtons />
    </header>
    <p class="soft">{{ t('For a link that signs you in, run:') }}</p>
    <CopyLine text="agentmesh open" />
    <form class="stack" @submit.prevent="submit(token)">
      <label class="field">
        <span>{{ t('Or paste your token') }}</span>
        <input v-model="token" type="password" autocomplete="off" required />
      </label>
      <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
      <WriteButton submits class="primary" :run="() => submit(token)">{{
        t('Sign in')
      }}</WriteButton>
    </form>
  </main>
</template>

<style scoped>
main {
  gap: 14px;
  width: min(400px, 100vw - 24px);
  margin: 16vh auto 0;
  padding: 22px 24px 26px;
}
</style>
