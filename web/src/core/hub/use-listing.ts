import { useThrottleFn } from '@vueuse/core';
import { watch } from 'vue';
import type { ResultOf, RouteInput } from '#protocol';
import { toast } from '../state/toasts.js';
import { onHub } from './socket.js';
import { useQuery, type Query, type RoutedIntent } from './use-query.js';

/** The list is read again whenever one of the person's proposals has had its effect. */
export function useListing<Declared extends RoutedIntent>(
  intent: Declared,
  input: RouteInput<Declared>,
): Query<ResultOf<Declared>> {
  const query = useQuery(intent, () => input);
  const refreshSoon = useThrottleFn(query.refresh, 300, true);
  onHub('proposal', ({ settled }) => settled && void refreshSoon());
  watch(query.failure, (cause) => cause && toast(cause, 'bad'));
  return query;
}
