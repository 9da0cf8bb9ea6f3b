import { ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue';
import type { Intent, ResultOf, Route, RouteInput } from '#protocol';
import { explain } from '../state/toasts.js';
import { api } from './api.js';
import { onConnect, onHub } from './socket.js';

export type RoutedIntent = Intent & { readonly route: Route };

export interface Query<Value> {
  readonly result: ShallowRef<Value | undefined>;
  readonly failure: Ref<string>;
  readonly refresh: () => void;
}

/** It reads again whenever the input changes, and not at all while there is none. */
export function useQuery<Declared extends RoutedIntent>(
  intent: Declared,
  input: () => RouteInput<Declared> | undefined,
): Query<ResultOf<Declared>> {
  const result = shallowRef<ResultOf<Declared>>();
  const failure = ref('');
  let latest = 0;

  async function load(): Promise<void> {
    const [own, given] = [++latest, input()];
    const [value, cause] = await Promise.resolve(
      given && api.call<RoutedIntent>(intent, given),
    ).then(
      (loaded) => [loaded as ResultOf<Declared>, ''] as const,
      (error: unknown) => [undefined, explain(error)] as const,
    );
    // A late result must never replace a newer one.
    if (own === latest) [result.value, failure.value] = [value, cause];
  }

  const refresh = (): void => void load();
  watch(() => JSON.stringify(input()), refresh, { immediate: true });
  onConnect(refresh);
  onHub('access', refresh);
  return { result, failure, refresh };
}
