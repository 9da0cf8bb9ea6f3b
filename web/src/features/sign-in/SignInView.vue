<script setup lang="ts">
import { ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import CopyLine from '../../core/components/CopyLine.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { explain } from '../../core/state/toasts.js';
import AccountButtons from './AccountButtons.vue';
import { t } from './phrases.js';
import { signInWith } from './sign-in.js';

const route = useRoute();
const router = useRouter();
const token = ref('');
const failure = ref('');

async function submit(secret: string): Promise<void> {
  try {
    await signInWith(secret);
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
      <AccountButtons />
    </header>
    <p class="soft">{{ t('sign-in-link') }}</p>
    <CopyLine text="agentmesh open" />
    <form class="stack" @submit.prevent="submit(token)">
      <label class="field">
        <span>{{ t('paste-token') }}</span>
        <input v-model="token" type="password" autocomplete="off" required />
      </label>
      <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
      <WriteButton submits class="primary" :run="() => submit(token)">{{
        t('sign-in')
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
