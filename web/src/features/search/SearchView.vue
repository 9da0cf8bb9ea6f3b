<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { hitFacts, matchPattern, searchSessions } from '#features/search';
import { LIMITS } from '#protocol';
import { titleOf } from '#wording';
import GapNotes from '../../core/components/GapNotes.vue';
import { useQuery } from '../../core/hub/use-query.js';
import { hosts } from '../../core/state/fleet.js';
import { voice } from '../../core/translation.js';
import { t } from './phrases.js';

const PAGE = 20;

const [route, router] = [useRoute(), useRouter()];
/** The address holds the query, so that going back from a hit finds the list again. */
const query = computed(() => String(route.query.q ?? '').trim());
const typed = ref(query.value);
const host = ref('');
const limit = ref(PAGE);
const field = useTemplateRef('field');
const { result, failure, refresh } = useQuery(searchSessions, () =>
  query.value
    ? { text: query.value, host: host.value || undefined, limit: limit.value }
    : undefined,
);
/** Splitting by it leaves the matches at the odd places. */
const matches = computed(() => new RegExp(`(${matchPattern(query.value).source})`, 'iu'));

function submit(): void {
  if (route.path === '/search') void router.replace({ query: { q: typed.value || undefined } });
}

watchDebounced(typed, submit, { debounce: 200 });
watch(query, () => {
  limit.value = PAGE;
  if (typed.value.trim() !== query.value) typed.value = query.value;
});
onMounted(() => field.value?.focus());
</script>

<template>
  <div class="page">
    <h1>{{ t('search') }}</h1>
    <form class="row" role="search" @submit.prevent="(submit(), refresh())">
      <input
        ref="field"
        v-model="typed"
        type="search"
        class="grow"
        :maxlength="LIMITS.searchChars"
        :placeholder="t('search-hint')"
        :aria-label="t('search')"
      />
      <select v-model="host" :aria-label="t('host')">
        <option value="">{{ t('any-host') }}</option>
        <option v-for="{ name } in hosts" :key="name">{{ name }}</option>
      </select>
    </form>
    <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
    <template v-if="result">
      <GapNotes :gaps="result.gaps" @retry="refresh" />
      <div v-if="result.hits.length > 0" class="card lines">
        <RouterLink
          v-for="hit in result.hits"
          :key="hit.id"
          :to="{ path: `/s/${hit.id}`, query: { at: hit.message } }"
          class="hit"
        >
          <span class="row wrap">
            <b class="cut">{{ titleOf(hit) }}</b>
            <span class="soft small">{{
              [
                hit.host,
                hit.project !== titleOf(hit) && hit.project,
                hit.agent,
                ...hitFacts(voice, hit),
              ]
                .filter(Boolean)
                .join(' · ')
            }}</span>
          </span>
          <span :class="{ mono: hit.kind === 'edit' }">
            <component
              :is="at % 2 ? 'mark' : 'span'"
              v-for="(part, at) in hit.snippet.split(matches)"
              :key="at"
              >{{ part }}</component
            >
          </span>
        </RouterLink>
      </div>
      <p v-else class="soft" role="status">{{ voice.say('search-none') }}</p>
      <button
        v-if="result.hasMore && limit < LIMITS.searchHits"
        class="button"
        @click="limit += PAGE"
      >
        {{ t('show-more') }}
      </button>
    </template>
  </div>
</template>

<style scoped>
.page {
  max-width: 920px;
  gap: 14px;
}
.hit {
  display: grid;
  gap: 3px;
  padding: 10px 14px;
  color: inherit;
}
.hit:hover {
  background: var(--sunken);
}
.hit .row {
  gap: 0 8px;
}
mark {
  border-radius: 3px;
  background: var(--waiting-wash);
  color: var(--waiting);
  font-weight: 600;
}
</style>
