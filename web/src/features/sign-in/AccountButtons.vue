<script setup lang="ts">
import { LogOut, Moon, Sun } from 'lucide-vue-next';
import { me } from '../../core/hub/identity.js';
import { isDark, language } from '../../core/state/preferences.js';
import { t } from './phrases.js';
import { leave } from './sign-in.js';
</script>

<template>
  <div class="row buttons">
    <span v-if="me" class="grow cut soft small name">{{ me.name }}</span>
    <button
      class="button quiet icon small"
      :aria-label="language === 'zh' ? 'EN, English' : '中文'"
      @click="language = language === 'zh' ? 'en' : 'zh'"
    >
      {{ language === 'zh' ? 'EN' : '中' }}
    </button>
    <button
      class="button quiet icon"
      :aria-label="t(isDark ? 'light-theme' : 'dark-theme')"
      @click="isDark = !isDark"
    >
      <component :is="isDark ? Sun : Moon" :size="16" />
    </button>
    <button v-if="me" class="button quiet icon" :aria-label="t('sign-out')" @click="leave">
      <LogOut :size="16" />
    </button>
  </div>
</template>

<style scoped>
.buttons {
  gap: 0;
}
.name {
  padding-left: 10px;
}
</style>
