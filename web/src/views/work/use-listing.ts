import { useThrottleFn } from '@vueuse/core';
import { watch, type ShallowRef } from 'vue';
import { onHub } from '../../hub/socket.js';
import { useAnswer } from '../../hub/use-answer.js';
import { toast } from '../../state/toasts.js';

/** Fetched again whenever one of the person's proposals has had its effect. */
export function useListing<Listing>(path: string): {
  listing: ShallowRef<Listing | undefined>;
  reload: () => void;
} {
  const { answer: listing, failure, refresh: reload } = useAnswer<Listing>(() => [path]);
  const reloadSoon = useThrottleFn(reload, 300, true);
  onHub('proposal', ({ settled }) => settled && void reloadSoon());
  watch(failure, (cause) => cause && toast(cause, 'bad'));
  return { listing, reload };
}
