<script setup lang="ts">
import type { Worktrees } from '#features/worktrees';
import WriteButton from '../../components/WriteButton.vue';
import { canAct } from '../../hub/identity.js';
import { propose } from '../../state/confirmation.js';
import { t, voice } from '../../words.js';
import { useListing } from './use-listing.js';

const { listing } = useListing<Worktrees>('worktrees');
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
          v-else-if="canAct"
          class="quiet"
          :aria-label="`${t('Remove')} ${name}`"
          :run="() => propose('worktrees/remove', { host, name: path })"
        >
          {{ t('Remove') }}
        </WriteButton>
      </div>
    </div>
    <p v-else class="soft">
      {{ t('Give a new session a branch, and it works in a worktree of its own.') }}
    </p>
    <div v-if="canAct && listing.worktrees.some(({ kept }) => !kept)">
      <WriteButton :run="() => propose('worktrees/prune')">
        {{ t('Remove all that can go') }}
      </WriteButton>
    </div>
  </template>
</template>
