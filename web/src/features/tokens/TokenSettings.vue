<script setup lang="ts">
import { onMounted, ref } from 'vue';
import { createToken, listTokens, revokeToken } from '#features/tokens';
import { isFleetWide, TOKEN_KINDS, type TokenInfo, type TokenKind } from '#protocol';
import RemoveButton from '../../core/components/RemoveButton.vue';
import SecretDialog, { type Secret } from '../../core/components/SecretDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { dateTime } from '../../core/state/clock.js';
import { t } from './phrases.js';

/** Nobody can have this name. */
const SOMEBODY_ELSE = '*';

const tokens = ref<TokenInfo[]>([]);
const kind = ref<TokenKind>('person');
const person = ref('');
const secret = ref<Secret>();

async function load(): Promise<void> {
  tokens.value = await api.call(listTokens);
}

async function create(): Promise<void> {
  const { token } = await api.call(createToken, {
    kind: kind.value,
    person: person.value || undefined,
  });
  secret.value = { title: t('new-token'), about: '', text: token };
  await load();
}

onMounted(load);
</script>

<template>
  <div class="card lines">
    <div v-for="token in tokens" :key="token.id" class="row">
      <div class="grow">
        <b>{{ token.person }}</b> <span class="tag">{{ token.kind }}</span>
        <p v-if="token.isCurrent" class="small">{{ t('token-current') }}</p>
        <p v-if="token.isLocal" class="small">
          {{ t('token-local') }}
        </p>
        <p class="soft small">
          <span class="mono">{{ token.id }}</span> · {{ dateTime(token.createdAt) }}
        </p>
      </div>
      <RemoveButton
        :verb="t('revoke')"
        :name="token.id"
        :effect="t('revoke-token-effect')"
        :remove="() => api.call(revokeToken, { id: token.id }).then(load)"
      />
    </div>
  </div>
  <form class="card padded stack">
    <h2>{{ t('new-token') }}</h2>
    <div class="fields">
      <label class="field">
        <span>{{ t('kind') }}</span>
        <select v-model="kind">
          <option
            v-for="each in TOKEN_KINDS.filter((other) => may(createToken, { kind: other }))"
            :key="each"
            :value="each"
          >
            {{ each }}: {{ t(`purpose-${each}`) }}
          </option>
        </select>
      </label>
      <label
        v-if="!isFleetWide(kind) && may(createToken, { kind, person: SOMEBODY_ELSE })"
        class="field"
        ><span>{{ t('person') }}</span
        ><input v-model.trim="person" :placeholder="t('you')"
      /></label>
    </div>
    <div>
      <WriteButton submits class="primary" :run="create">{{ t('create') }}</WriteButton>
    </div>
  </form>
  <SecretDialog v-model="secret" />
</template>
