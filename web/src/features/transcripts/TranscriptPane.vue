<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core';
import { ArrowDown } from 'lucide-vue-next';
import { nextTick, ref, useTemplateRef, watch } from 'vue';
import type { Session } from '#protocol';
import { voice } from '../../core/translation.js';
import MessageList from './MessageList.vue';
import { t } from './phrases.js';
import { useTranscript } from './use-transcript.js';

const NEAR_PX = 400;

/** `found` is the message that a search led to. */
const { session, found } = defineProps<{ session: Session; found?: string }>();
const scroller = useTemplateRef('scroller');
const isFollowing = ref(!found);
const { messages, hasEarlier, hasLater, failure, loadLatest, loadEarlier, loadLater } =
  useTranscript(() => session, isFollowing, found);

function stayAtEnd(): void {
  if (isFollowing.value) scroller.value?.scrollTo(0, scroller.value.scrollHeight);
}

function onScroll(): void {
  const { scrollTop, scrollHeight, clientHeight } = scroller.value!;
  const below = scrollHeight - scrollTop - clientHeight;
  isFollowing.value = below < 40 && !hasLater.value;
  if (scrollTop < NEAR_PX && hasEarlier.value && !isFollowing.value) void loadEarlier();
  else if (below < NEAR_PX && hasLater.value) void loadLater();
}

async function jumpToEnd(): Promise<void> {
  if (hasLater.value) await loadLatest();
  isFollowing.value = true;
  await nextTick(stayAtEnd);
}

// What is being read stays where it is while pages come and go around it.
watch(messages, () => {
  const { top = 0 } = scroller.value?.getBoundingClientRect() ?? {};
  const items = isFollowing.value
    ? []
    : [...(scroller.value?.querySelectorAll('[data-message]') ?? [])];
  const anchor = items.findLast((item) => item.getBoundingClientRect().top < top + NEAR_PX);
  const before = anchor?.getBoundingClientRect().top ?? 0;
  void nextTick(() =>
    anchor?.isConnected
      ? scroller.value?.scrollBy(0, anchor.getBoundingClientRect().top - before)
      : stayAtEnd(),
  );
});
watch(messages, () => scroller.value?.querySelector('[aria-current]')?.scrollIntoView(), {
  once: true,
  flush: 'post',
});
useResizeObserver(scroller, stayAtEnd);
</script>

<template>
  <div class="pane">
    <div
      ref="scroller"
      class="scroller"
      tabindex="0"
      role="region"
      :aria-label="t('transcript')"
      @scroll.passive="onScroll"
    >
      <button
        v-if="hasEarlier"
        class="button quiet"
        @click="((isFollowing = false), loadEarlier())"
      >
        {{ t('earlier-messages') }}
      </button>
      <MessageList :messages :session="session.id" :found />
      <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
      <p v-else-if="!session.task && messages.length === 0" class="soft">
        {{ voice.say('no-reply-yet') }}
      </p>
    </div>
    <button v-if="!isFollowing" class="button jump" @click="jumpToEnd">
      <ArrowDown :size="15" />{{ t('latest') }}
    </button>
  </div>
</template>

<style scoped>
.pane {
  position: relative;
  min-height: 0;
  background: var(--surface);
}
.scroller {
  display: grid;
  align-content: start;
  gap: 10px;
  height: 100%;
  padding: 18px max(24px, 50% - 430px);
  overflow: auto;
  overflow-anchor: none;
  outline-offset: -2px;
}
.jump {
  position: absolute;
  bottom: 12px;
  left: 50%;
  translate: -50%;
  box-shadow: var(--shadow);
}

@media (max-width: 760px) {
  .scroller {
    padding: 12px;
  }
}
</style>
