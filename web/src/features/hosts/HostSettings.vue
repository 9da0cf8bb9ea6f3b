<script setup lang="ts">
import { reactive, ref } from 'vue';
import { inviteHost, revokeHost } from '#features/hosts';
import RemoveButton from '../../core/components/RemoveButton.vue';
import SecretDialog, { type Secret } from '../../core/components/SecretDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may, me } from '../../core/hub/identity.js';
import { age } from '../../core/state/clock.js';
import { hosts } from '../../core/state/fleet.js';
import { t } from './phrases.js';

const form = reactive({ name: '', owner: me.value!.name });
const secret = ref<Secret>();

async function invite(): Promise<void> {
  const { host, command, isLoopback } = await api.call(inviteHost, form);
  const about = t(isLoopback ? 'run-invitation-locally' : 'run-invitation');
  secret.value = { title: host, about, text: command };
  form.name = '';
}
</script>

<template>
  <div v-if="hosts.length > 0" class="card lines">
    <div
      v-for="{ name, owner, status, version, mode, lastSeenAt } in hosts"
      :key="name"
      class="row"
    >
      <div class="grow">
        <b>{{ name }}</b>
        <p class="soft small">
          {{
            [
              owner,
              version && `v${version}`,
              mode === 'read-only' && t('read-only'),
              status === 'offline' && lastSeenAt && t('last-seen', { age: age(lastSeenAt) }),
            ]
              .filter(Boolean)
              .join(' · ')
          }}
        </p>
      </div>
      <span
        :class="{
          good: status === 'online',
          bad: status === 'offline',
          soft: status === 'invited',
        }"
        >{{ t(status) }}</span
      >
      <RemoveButton
        v-if="may(revokeHost)"
        :verb="t('revoke')"
        :name
        :effect="t('revoke-host-effect')"
        :remove="() => api.call(revokeHost, { name })"
      />
    </div>
  </div>
  <form v-if="may(inviteHost)" class="card padded stack">
    <h2>{{ t('invite-a-host') }}</h2>
    <div class="fields">
      <label class="field"
        ><span>{{ t('name') }}</span
        ><input v-model.trim="form.name" required
      /></label>
      <label class="field"
        ><span>{{ t('owner') }}</span
        ><input v-model.trim="form.owner" required
      /></label>
    </div>
    <div>
      <WriteButton submits class="primary" :run="invite">{{ t('invite') }}</WriteButton>
    </div>
  </form>
  <p v-else-if="hosts.length === 0" class="soft">{{ t('no-hosts-yet') }}</p>
  <SecretDialog v-model="secret" />
</template>
