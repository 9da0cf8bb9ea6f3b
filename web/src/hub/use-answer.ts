import { ref, shallowRef, watch, type Ref, type ShallowRef } from 'vue';
import { explain } from '../state/toasts.js';
import { get } from './api.js';
import { onConnect, onHub } from './socket.js';

interface Answer<Value> {
  readonly answer: ShallowRef<Value | undefined>;
  readonly failure: Ref<string>;
  readonly refresh: () => void;
}

/** The hub's answer to a question that may change, or be none. A late answer never replaces a newer one. */
export function useAnswer<Value>(
  question: () => Parameters<typeof get> | undefined,
): Answer<Value> {
  const answer = shallowRef<Value>();
  const failure = ref('');
  let latest = 0;

  async function ask(): Promise<void> {
    const [own, asked] = [++latest, question()];
    const [value, cause] = await Promise.resolve(asked && get<Value>(...asked)).then(
      (given) => [given, ''] as const,
      (error: unknown) => [undefined, explain(error)] as const,
    );
    if (own === latest) [answer.value, failure.value] = [value, cause];
  }

  const refresh = (): void => void ask();
  watch(() => JSON.stringify(question()), refresh, { immediate: true });
  onConnect(refresh);
  onHub('access', refresh);
  return { answer, failure, refresh };
}
