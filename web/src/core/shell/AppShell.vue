<script setup lang="ts">
import { onKeyStroke } from '@vueuse/core';
import { Search, WifiOff } from 'lucide-vue-next';
import { ref } from 'vue';
import { useRoute } from 'vue-router';
import { contributions } from '../feature.js';
import { connection, socket } from '../hub/socket.js';
import { t } from '../translation.js';
import HostList from './HostList.vue';
import QuickSwitcher from './QuickSwitcher.vue';
import { useAttention } from './use-attention.js';

const route = useRoute();
const isSwitching = ref(false);

socket.connect();
const needsYou = useAttention();
onKeyStroke('k', (event) => {
  if (!event.metaKey && !event.ctrlKey) return;
  event.preventDefault();
  isSwitching.value = true;
});
</script>

<template>
  <div class="shell">
    <aside class="rail">
      <div class="brand row"><img src="/icon.svg" alt="" width="22" height="22" />agentmesh</div>
      <button class="button find" @click="isSwitching = true">
        <Search :size="15" /><span class="grow">{{ t('find') }}</span
        ><kbd>Ctrl K</kbd>
      </button>
      <nav>
        <RouterLink
          v-for="{ path, label, icon } in contributions('navigation')"
          :key="path"
          :to="path"
          :class="{ here: route.meta.under === path }"
        >
          <component :is="icon" :size="17" />
          <span>{{ label() }}</span>
          <b v-if="path === '/' && needsYou > 0" class="count">{{ needsYou }}</b>
        </RouterLink>
      </nav>
      <HostList class="hosts" />
      <component :is="footer" v-for="(footer, at) in contributions('footer')" :key="at" />
    </aside>
    <div class="content">
      <p v-if="connection === 'lost'" class="lost row" role="alert">
        <WifiOff :size="16" />{{ t('connection-lost') }}
      </p>
      <main><slot /></main>
    </div>
  </div>
  <QuickSwitcher v-if="isSwitching" @close="isSwitching = false" />
  <component :is="dialog" v-for="(dialog, at) in contributions('dialog')" :key="at" />
</template>

<style scoped>
.shell {
  display: grid;
  grid-template: 100% / 208px 1fr;
  height: 100dvh;
}
.rail {
  display: flex;
  flex-direction: column;
  gap: 14px;
  padding: 18px 12px 12px;
  border-right: 1px solid var(--line);
}
.brand {
  padding: 0 8px;
  font-size: 15px;
  font-weight: 650;
}
.find {
  border-color: var(--line);
  color: var(--ink-soft);
  font-weight: 400;
  text-align: left;
}
.find kbd {
  font-size: 11px;
}
nav {
  display: grid;
  gap: 2px;
}
nav a {
  position: relative;
  display: flex;
  align-items: center;
  gap: 10px;
  height: 34px;
  padding: 0 10px;
  border-radius: 6px;
  color: var(--ink-soft);
  font-weight: 550;
}
nav a:hover {
  background: var(--sunken);
}
nav a.here {
  background: var(--accent-wash);
  color: var(--accent);
}
.count {
  margin-left: auto;
  padding: 0 7px;
  border-radius: 99px;
  background: var(--waiting);
  color: var(--surface);
  font-size: 12px;
}
.hosts {
  flex: 1;
  overflow: auto;
}
.content {
  display: flex;
  flex-direction: column;
  min-height: 0;
}
main {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}
.lost {
  justify-content: center;
  padding: 8px;
  background: var(--bad-wash);
  color: var(--bad);
}

@media (max-width: 760px) {
  .shell {
    grid-template: minmax(0, 1fr) auto / 100%;
  }
  .rail {
    order: 1;
    padding: 4px 4px max(4px, env(safe-area-inset-bottom));
    border: 0;
    border-top: 1px solid var(--line);
    background: var(--surface);
  }
  .rail > :not(nav) {
    display: none;
  }
  nav {
    grid-auto-flow: column;
    grid-auto-columns: auto;
  }
  nav a {
    flex-direction: column;
    justify-content: center;
    gap: 1px;
    height: 48px;
    padding: 0;
    font-size: 11.5px;
  }
  /* There is room for only one name, so the others are left to screen readers. */
  nav a:not(.here) span {
    position: absolute;
    clip-path: inset(50%);
    width: 1px;
    height: 1px;
    overflow: hidden;
  }
  .count {
    position: absolute;
    top: 2px;
    left: 56%;
  }
}
</style>
