import { useTitle } from '@vueuse/core';
import { computed, type ComputedRef } from 'vue';
import { useRouter } from 'vue-router';
import { contributions } from '../feature.js';
import { me } from '../hub/identity.js';
import { onHub } from '../hub/socket.js';
import { hosts } from '../state/fleet.js';
import { wantsNotifications } from '../state/preferences.js';
import { voice } from '../translation.js';

/** This counts what needs the person in the tab's title, and notifies them while they are elsewhere. */
export function useAttention(): ComputedRef<number> {
  const needsYou = computed(() =>
    contributions('attention').reduce((sum, count) => sum + count(), 0),
  );
  const router = useRouter();
  useTitle(() => (needsYou.value > 0 ? `(${needsYou.value}) agentmesh` : 'agentmesh'));

  const notify = (body: string, tag: string, path: string): void => {
    if (
      !wantsNotifications.value ||
      document.hasFocus() ||
      globalThis.Notification?.permission !== 'granted'
    )
      return;
    new Notification('agentmesh', { body, tag, icon: '/icon.svg' }).addEventListener(
      'click',
      () => {
        window.focus();
        void router.push(path);
      },
    );
  };
  onHub('alert', ({ host, session, phrase }) => {
    // An admin reaches every host, and should not hear of every turn on all of them.
    const isOwn = hosts.value.some(({ name, owner }) => name === host && owner === me.value?.name);
    const isRequest = phrase.key === 'alert-request' && needsYou.value > 0;
    if (isOwn || isRequest)
      notify(voice.value.tell(phrase), session ?? host, session ? `/s/${session}` : '/');
  });
  onHub('proposal', ({ state, code }) => {
    if (state === 'pending') notify(voice.value.say('proposed-late', { code }), code, '/');
  });
  return needsYou;
}
