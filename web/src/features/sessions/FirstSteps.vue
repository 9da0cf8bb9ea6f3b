<script setup lang="ts">
import { computed } from 'vue';
import { inviteHost } from '#features/hosts';
import CopyLine from '../../core/components/CopyLine.vue';
import { may } from '../../core/hub/identity.js';
import { hosts } from '../../core/state/fleet.js';
import { t } from './phrases.js';

const hasHost = computed(() => hosts.value.some(({ status }) => status !== 'invited'));
</script>

<template>
  <section class="card stack">
    <template v-if="hasHost">
      <h2>{{ t('no-sessions-yet') }}</h2>
      <p class="soft">
        {{ t('start-agent-hint') }}
      </p>
      <CopyLine text="tmux new claude" />
    </template>
    <template v-else>
      <h2>{{ t('no-hosts-yet') }}</h2>
      <p class="soft">
        {{ t(may(inviteHost) ? 'invite-hint' : 'ask-admin-hint') }}
      </p>
      <RouterLink v-if="may(inviteHost)" to="/settings/hosts" class="button primary">{{
        t('invite-a-host')
      }}</RouterLink>
    </template>
  </section>
</template>

<style scoped>
section {
  justify-items: center;
  padding: 56px 20px;
  text-align: center;
}
h2 {
  font-size: 16px;
}
</style>
