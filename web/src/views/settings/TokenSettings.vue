<script setup lang="ts">
import { onMounted, ref } from 'vue';
import { TOKEN_KINDS, type TokenInfo, type TokenKind } from '#protocol';
import WriteButton from '../../components/WriteButton.vue';
import { call, get } from '../../hub/api.js';
import { isAdmin } from '../../hub/identity.js';
import { dateTime } from '../../state/clock.js';
import { t } from '../../words.js';
import RemoveButton from './RemoveButton.vue';
import SecretDialog, { type Secret } from './SecretDialog.vue';

const PURPOSES = {
  person: 'Acts as the person',
  bridge: 'Speaks for linked IM senders',
  mcp: 'Only reads and proposes',
  metrics: 'Only reads the metrics',
} as const;

const tokens = ref<TokenInfo[]>([]);
const kind = ref<TokenKind>('person');
const person = ref('');
const secret = ref<Secret>();

const isPersonal = (each: TokenKind): boolean => each === 'person' || each === 'mcp';

async function load(): Promise<void> {
  tokens.value = await get<TokenInfo[]>('tokens');
}

async function create(): Promise<void> {
  const { token } = await call<{ token: string }>('POST', 'tokens', {
    kind: kind.value,
    person: person.value || undefined,
  });
  secret.value = { title: t('New token'), about: '', text: token };
  await load();
}

onMounted(load);
</script>

<template>
  <div class="card lines">
    <div v-for="token in tokens" :key="token.id" class="row">
      <div class="grow">
        <b>{{ token.person }}</b> <span class="tag">{{ token.kind }}</span>
        <p v-if="token.isCurrent" class="small">{{ t('This browser is signed in with it.') }}</p>
        <p v-if="token.isLocal" class="small">
          {{ t('The hub’s own account uses it, and gets a new one if it is revoked.') }}
        </p>
        <p class="soft small">
          <span class="mono">{{ token.id }}</span> · {{ dateTime(token.createdAt) }}
        </p>
      </div>
      <RemoveButton
        :verb="t('Revoke')"
        :name="token.id"
        :effect="
          t('Whatever uses it stops working, and browsers signed in with it are signed out.')
        "
        :remove="() => call('DELETE', `tokens/${token.id}`).then(load)"
      />
    </div>
  </div>
  <form class="card padded stack">
    <h2>{{ t('New token') }}</h2>
    <div class="fields">
      <label class="field">
        <span>{{ t('Kind') }}</span>
        <select v-model="kind">
          <option
            v-for="each in TOKEN_KINDS.filter((other) => isAdmin || isPersonal(other))"
            :key="each"
            :value="each"
          >
            {{ each }}: {{ t(PURPOSES[each]) }}
          </option>
        </select>
      </label>
      <label v-if="isAdmin && isPersonal(kind)" class="field"
        ><span>{{ t('Person') }}</span
        ><input v-model.trim="person" :placeholder="t('you')"
      /></label>
    </div>
    <div>
      <WriteButton submits class="primary" :run="create">{{ t('Create') }}</WriteButton>
    </div>
  </form>
  <SecretDialog v-model="secret" />
</template>
