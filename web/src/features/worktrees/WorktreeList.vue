<script setup lang="ts">
import { listWorktrees, proposePrune, proposeWorktreeRemoval } from '#features/worktrees';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { useListing } from '../../core/hub/use-listing.js';
import { voice } from '../../core/translation.js';
import { propose } from '../proposals/confirmation.js';
import { t } from './phrases.js';

const { result: listing } = useListing(listWorktrees, {});
</script>

<template>
  <template v-if="listing">
    <p v-for="(failure, index) in listing.failures" :key="index" class="bad">
      {{ voice.tell(failure) }}
    </p>
    <div v-if="listing.worktrees.length > 0" class="card lines">
      <div
        v-for="{ host, name, branch, path, kept } in listing.worktrees"
        :key="host + path"
        class="row wrap"
      >
        <div class="grow entry">
          <b>{{ branch ?? name }}</b>
          <p class="soft small">{{ host }} · {{ path }}</p>
        </div>
        <span v-if="kept" class="soft small">{{ voice.tell(kept) }}</span>
        <WriteButton
          v-else-if="may(proposeWorktreeRemoval)"
          class="quiet"
          :aria-label="`${t('remove')} ${name}`"
          :run="() => propose(api.call(proposeWorktreeRemoval, { host, name: path }))"
        >
          {{ t('remove') }}
        </WriteButton>
      </div>
    </div>
    <p v-else class="soft">
      {{ t('worktrees-hint') }}
    </p>
    <div v-if="may(proposePrune) && listing.worktrees.some(({ kept }) => !kept)">
      <WriteButton :run="() => propose(api.call(proposePrune))">
        {{ t('prune') }}
      </WriteButton>
    </div>
  </template>
</template>
