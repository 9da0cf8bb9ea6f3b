import { onScopeDispose, ref, type Ref, type WritableComputedRef } from 'vue';
import { askSession, consultFooter } from '#features/consult';
import { api } from '../../core/hub/api.js';
import { sendDraft } from '../../core/state/drafts.js';
import { explain } from '../../core/state/toasts.js';
import { voice } from '../../core/translation.js';

export interface Consult {
  question: string;
  text: string;
  state: 'asking' | 'done' | 'failed';
  closing?: string;
}

/** The draft is the question. It is put back if the consult fails. */
export function useConsult(
  session: string,
  draft: WritableComputedRef<string>,
): { consult: Ref<Consult | undefined>; ask: () => Promise<void>; stop: () => void } {
  const consult = ref<Consult>();
  let asking: AbortController | undefined;

  async function ask(): Promise<void> {
    stop();
    asking = new AbortController();
    consult.value = { question: draft.value, text: '', state: 'asking' };
    const current = consult.value;
    const { signal } = asking;
    await sendDraft(draft, () =>
      // A question that the person stopped has not failed.
      receive(current, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      }),
    ).catch((error: unknown) =>
      Object.assign(current, { state: 'failed', closing: explain(error) }),
    );
  }

  async function receive(current: Consult, signal: AbortSignal): Promise<void> {
    const input = { session, question: current.question };
    for await (const part of await api.call(askSession, input, signal)) {
      if ('text' in part) current.text += part.text;
      if ('usage' in part)
        Object.assign(current, {
          state: 'done',
          closing: voice.value.tell(...consultFooter(part)),
        });
    }
  }

  function stop(): void {
    asking?.abort();
    consult.value = undefined;
  }

  onScopeDispose(stop);
  return { consult, ask, stop };
}
