import { useThrottleFn } from '@vueuse/core';
import { computed, shallowRef } from 'vue';
import { listSchedules, type Schedule } from '#features/schedules';
import { needsPerson } from '#protocol';
import { api } from '../../core/hub/api.js';
import { socket } from '../../core/hub/socket.js';
import { sessions } from '../../core/state/fleet.js';

/** No event tells of a run that was missed, or of somebody else's. */
const REFRESH_MS = 60_000;

const failed = shallowRef<Schedule[]>([]);

/** The latest run of each has failed, and no session that needs a person stands for it. */
export const failing = computed(() =>
  failed.value.filter(({ failure }) => {
    const session = sessions.value.get(failure!.session ?? '');
    return !session || !needsPerson(session);
  }),
);

export const refreshFailing = useThrottleFn(
  async (): Promise<void> => {
    if (!socket.connected) return;
    const all = await api.call(listSchedules, {}).catch(() => failed.value);
    failed.value = all.filter(({ failure }) => failure);
  },
  1000,
  true,
);

const refresh = (): void => void refreshFailing();
socket.on('connect', refresh);
socket.on('access', refresh);
socket.on('proposal', ({ settled }) => settled && refresh());
setInterval(refresh, REFRESH_MS);
