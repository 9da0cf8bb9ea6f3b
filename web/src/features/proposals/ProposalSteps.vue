<script setup lang="ts">
import { CircleAlert, CircleCheck, Hourglass } from 'lucide-vue-next';
import type { Proposal, StepProgress } from '#protocol';
import { describeTiming, outcomePhrases, previewOf, topicToShow } from '#wording';
import { voice } from '../../core/translation.js';
import FileChanges from './FileChanges.vue';

defineProps<{ proposal: Proposal }>();

function look({ state }: StepProgress): { icon: typeof Hourglass; tone: string } {
  if (state === 'done') return { icon: CircleCheck, tone: 'good' };
  return state === 'waiting' || state === 'dispatched'
    ? { icon: Hourglass, tone: 'soft' }
    : { icon: CircleAlert, tone: 'bad' };
}
</script>

<template>
  <div class="stack">
    <p v-if="proposal.timing">
      <b>{{ describeTiming(voice, proposal.timing).replaceAll('`', '') }}</b>
    </p>
    <div v-for="(step, index) in proposal.steps" :key="index" class="stack step">
      <p>{{ voice.tell(...previewOf(step).question) }}</p>
      <pre
        v-if="previewOf(step).text !== undefined"
        :class="['block', { whole: proposal.state === 'pending' }]"
        tabindex="0"
        >{{ previewOf(step).text }}</pre>
      <FileChanges
        v-if="previewOf(step).files"
        :files="previewOf(step).files!"
        :open="proposal.state === 'pending'"
      />
      <p v-if="topicToShow(proposal.steps, index)" class="soft small">
        {{ voice.say('session-topic', { topic: step.topic! }) }}
      </p>
      <template v-if="!step.state || previewOf(step).keepsNotes">
        <p v-for="note in step.notes" :key="JSON.stringify(note)" class="soft small">
          {{ voice.tell(note) }}
        </p>
      </template>
      <p v-if="step.state" :class="['row', look(step).tone]">
        <component :is="look(step).icon" :size="16" />{{ voice.tell(...outcomePhrases(step)) }}
      </p>
      <pre v-if="step.output" class="block whole" tabindex="0">{{ step.output }}</pre>
    </div>
  </div>
</template>

<style scoped>
.step {
  gap: 6px;
}
</style>
