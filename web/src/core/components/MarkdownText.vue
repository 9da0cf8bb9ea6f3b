<script setup lang="ts">
import { computed } from 'vue';
import { renderMarkdown } from './markdown.js';

const { text } = defineProps<{ text: string }>();
const html = computed(() => renderMarkdown(text));
</script>

<template>
  <div class="markdown" v-html="html" />
</template>

<style>
.markdown {
  display: grid;
  gap: 8px;
  line-height: 1.55;
}
.markdown :is(h1, h2, h3, h4) {
  font-size: 14.5px;
}
.markdown :is(ul, ol) {
  padding-left: 24px;
}
.markdown a {
  text-decoration: underline;
}
.markdown code {
  padding: 1px 4px;
  border-radius: 4px;
  background: var(--sunken);
}
.markdown pre {
  padding: 8px 10px;
  border-radius: 6px;
  background: var(--sunken);
  white-space: pre-wrap;
}
.markdown pre code {
  padding: 0;
}
.markdown blockquote {
  display: grid;
  gap: 8px;
  padding-left: 12px;
  border-left: 3px solid var(--line-strong);
}
.markdown table {
  justify-self: start;
  border-collapse: collapse;
}
.markdown :is(th, td) {
  padding: 4px 10px;
  border: 1px solid var(--line);
  text-align: left;
}
.hljs-keyword,
.hljs-literal,
.hljs-selector-tag,
.hljs-name {
  color: var(--accent);
}
.hljs-string,
.hljs-addition,
.hljs-regexp {
  color: var(--good);
}
.hljs-number,
.hljs-built_in,
.hljs-type,
.hljs-variable {
  color: var(--waiting);
}
.hljs-title,
.hljs-attr,
.hljs-section {
  color: var(--busy);
}
.hljs-comment,
.hljs-meta {
  color: var(--ink-soft);
}
.hljs-deletion {
  color: var(--bad);
}
</style>
