<script setup lang="ts">
import { ListboxContent, ListboxFilter, ListboxItem, ListboxRoot } from 'reka-ui';
import { computed, ref } from 'vue';
import { useRouter } from 'vue-router';
import { byUrgency } from '#protocol';
import { promptBesideTitle, titleOf } from '#wording';
import ModalDialog from '../components/ModalDialog.vue';
import StatusBadge from '../components/StatusBadge.vue';
import { sessions } from '../state/fleet.js';
import { matcherFor } from '../state/matching.js';
import { t } from '../translation.js';

const emit = defineEmits<{ close: [] }>();
const router = useRouter();
const query = ref('');
const found = computed(() =>
  [...sessions.value.values()].filter(matcherFor(query.value)).sort(byUrgency).slice(0, 10),
);

async function go(id: string): Promise<void> {
  emit('close');
  await router.push(`/s/${id}`);
}
</script>

<template>
  <ModalDialog :title="t('go-to-a-session')" light @close="emit('close')">
    <ListboxRoot class="stack" highlight-on-hover @update:model-value="go(String($event))">
      <ListboxFilter
        v-model="query"
        auto-focus
        :placeholder="t('find-hint')"
        :aria-label="t('find')"
      />
      <ListboxContent :aria-label="t('sessions')">
        <ListboxItem
          v-for="session in found"
          :key="session.id"
          :value="session.id"
          class="menu-item"
        >
          <b class="cut">{{ titleOf(session) }}</b>
          <span class="grow cut soft small">{{
            [session.host, session.project, promptBesideTitle(session)].filter(Boolean).join(' · ')
          }}</span>
          <StatusBadge :session />
        </ListboxItem>
      </ListboxContent>
      <p v-if="found.length === 0" class="soft">{{ t('no-session-matches') }}</p>
    </ListboxRoot>
  </ModalDialog>
</template>
