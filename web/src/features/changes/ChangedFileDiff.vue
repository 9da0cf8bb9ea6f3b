<script setup lang="ts">
import { ChevronRight } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { describeExtent, getChanges, type ChangedFile } from '#features/changes';
import { spelledOut } from '#wording';
import { useQuery } from '../../core/hub/use-query.js';
import { voice } from '../../core/translation.js';

interface Row {
  kind: string;
  before?: number;
  after?: number;
  text: string;
}

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', ' ': 'same' };

const { file, session, startsOpen } = defineProps<{
  file: ChangedFile;
  session: string;
  startsOpen: boolean;
}>();
const isOpen = ref(startsOpen);
const { result, failure } = useQuery(getChanges, () =>
  isOpen.value && file.diff === undefined && !file.summarised
    ? { session, file: file.path }
    : undefined,
);

const rows = computed(() => {
  let [before, after] = [0, 0];
  const diff = file.diff ?? result.value?.files[0]?.diff ?? '';
  return (diff.match(/[^\n]+/g) ?? []).map((line): Row => {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    const kind = KINDS[line[0]!] ?? 'note';
    return {
      kind,
      before: kind === 'removed' || kind === 'same' ? before++ : undefined,
      after: kind === 'added' || kind === 'same' ? after++ : undefined,
      text: spelledOut(line.replace(/\r$/, '')),
    };
  });
});
</script>

<template>
  <details
    class="card"
    :open="isOpen"
    @toggle="isOpen = ($event.target as HTMLDetailsElement).open"
  >
    <summary class="row">
      <ChevronRight :size="14" />
      <span class="grow mono">{{
        spelledOut(file.from ? `${file.from} → ${file.path}` : file.path)
      }}</span>
      <span class="soft small extent">{{ describeExtent(voice, file) }}</span>
      <span class="tag">{{ voice.say(`file-${file.status}`) }}</span>
    </summary>
    <div v-if="isOpen" class="mono">
      <p v-if="failure" class="bad" role="alert">{{ failure }}</p>
      <div
        v-for="({ kind, before, after, text }, index) in rows"
        :key="index"
        :class="['line', kind]"
      >
        <span :data-number="before" /><span :data-number="after" /><span>{{ text }}</span>
      </div>
    </div>
  </details>
</template>

<style scoped>
details {
  overflow: hidden;
}
summary {
  padding: 8px 12px;
  cursor: pointer;
  outline-offset: -2px;
}
[open] > summary svg {
  rotate: 90deg;
}
.extent {
  max-width: 40%;
  text-align: right;
}
.line {
  display: grid;
  grid-template-columns: 5.5ch 5.5ch 1fr;
  white-space: pre-wrap;
  tab-size: 4;
}
/* As generated content, the numbers are left out of what is copied. */
.line > :not(:last-child)::before {
  display: block;
  padding-right: 1ch;
  color: var(--ink-soft);
  text-align: right;
  white-space: nowrap;
  content: attr(data-number);
}
.added {
  background: var(--good-wash);
}
.removed {
  background: var(--bad-wash);
}
.note {
  background: var(--sunken);
  color: var(--ink-soft);
}
</style>
