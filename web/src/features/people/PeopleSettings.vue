<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { onMounted, reactive, ref } from 'vue';
import {
  addPerson,
  changePerson,
  createLinkCode,
  listPeople,
  removePerson,
  unlinkSender,
} from '#features/people';
import { ROLES, type PersonInfo, type Role } from '#protocol';
import RemoveButton from '../../core/components/RemoveButton.vue';
import SecretDialog, { type Secret } from '../../core/components/SecretDialog.vue';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { me } from '../../core/hub/identity.js';
import { t } from './phrases.js';

const people = ref<PersonInfo[]>([]);
const form = reactive({ name: '', role: 'operator' as Role, hosts: '' });
const secret = ref<Secret>();

const listIn = (text: string): string[] => text.split(/[\s,，]+/).filter(Boolean);
const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

async function load(): Promise<void> {
  people.value = await api.call(listPeople);
}

/** The list is loaded again even after a refusal, so that a field never shows what was not saved. */
function change(called: Promise<unknown>): Promise<unknown> {
  return called.finally(load);
}

async function add(): Promise<void> {
  const { name, token } = await api.call(addPerson, { ...form, hosts: listIn(form.hosts) });
  secret.value = {
    title: name,
    about: t('their-token'),
    text: token,
  };
  form.name = '';
  await load();
}

async function linkCode(name: string): Promise<void> {
  const { code } = await api.call(createLinkCode, { name });
  secret.value = {
    title: name,
    about: t('link-code-hint'),
    text: `link ${code}`,
  };
}

onMounted(load);
</script>

<template>
  <div class="card lines">
    <div v-for="{ name, role, hosts, links } in people" :key="name" class="row wrap">
      <div class="grow who">
        <b>{{ name }}</b>
        <p class="row wrap">
          <WriteButton
            v-for="sender in links"
            :key="sender"
            class="quiet small sender"
            :aria-label="`${t('unlink')} ${sender}`"
            :confirms="sender"
            :run="() => change(api.call(unlinkSender, { name, sender }))"
          >
            {{ sender }}<X :size="12" />
          </WriteButton>
        </p>
      </div>
      <select
        :value="role"
        :aria-label="`${t('role')}: ${name}`"
        @change="change(api.call(changePerson, { name, role: valueOf($event) as Role }))"
      >
        <option v-for="each in ROLES" :key="each" :value="each">{{ t(each) }}</option>
      </select>
      <input
        class="hosts"
        :value="[hosts].flat().join(', ')"
        :disabled="role === 'admin'"
        :placeholder="t('own-hosts-only')"
        :aria-label="`${t('hosts')}: ${name}`"
        @change="change(api.call(changePerson, { name, hosts: listIn(valueOf($event)) }))"
      />
      <WriteButton class="quiet" :run="() => linkCode(name)">{{ t('link-an-im') }}</WriteButton>
      <span class="last"
        ><RemoveButton
          v-if="name !== me?.name"
          :verb="t('remove')"
          :name
          :effect="t('remove-person-effect')"
          :remove="() => change(api.call(removePerson, { name }))"
      /></span>
    </div>
  </div>
  <form class="card padded stack">
    <h2>{{ t('add-a-person') }}</h2>
    <div class="fields">
      <label class="field"
        ><span>{{ t('name') }}</span
        ><input v-model.trim="form.name" required
      /></label>
      <label class="field">
        <span>{{ t('role') }}</span>
        <select v-model="form.role">
          <option v-for="each in ROLES" :key="each" :value="each">{{ t(each) }}</option>
        </select>
      </label>
      <label class="field"
        ><span>{{ t('granted-hosts') }}</span
        ><input v-model="form.hosts"
      /></label>
    </div>
    <div>
      <WriteButton submits class="primary" :run="add">{{ t('add') }}</WriteButton>
    </div>
  </form>
  <SecretDialog v-model="secret" />
</template>

<style scoped>
.sender {
  min-height: 24px;
  padding: 0;
  font-weight: 400;
}
.who {
  min-width: 180px;
}
.link {
  gap: 3px;
  color: var(--ink-soft);
  font-size: 12.5px;
}
.hosts {
  flex: 0 1 170px;
  max-width: 32vw;
}
.last {
  width: 84px;
}
</style>
