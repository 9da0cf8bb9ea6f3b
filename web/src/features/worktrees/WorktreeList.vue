<script setup lang="ts">
import { listWorktrees, proposePrune, proposeWorktreeRemoval } from '#features/worktrees';
import WriteButton from '../../core/components/WriteButton.vue';
import { api } from '../../core/hub/api.js';
import { may } from '../../core/hub/identity.js';
import { useListing } from '../../core/hub/use-listing.js';
import { t, voice } from '../../core/translation.js';
import { propose } from '../proposals/confirmation.js';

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
          :aria-label="`${t('Remove')} ${name}`"
          :run="() => propose(api.call(proposeWorktreeRemoval, { host, name: path }))"
        >
          {{ t('Remove') }}
        </WriteButton>
      </div>
    </div>
    <p v-else class="soft">
      {{ t('Give a new session a branch, and it works in a worktree of its own.') }}
    </p>
    <div v-if="may(proposePrune) && listing.worktrees.some(({ kept }) => !kept)">
      <WriteButton :run="() => propose(api.call(proposePrune))">
        {{ t('Remove all that can go') }}
      </WriteButton>
    </div>
  </template>
</template>
