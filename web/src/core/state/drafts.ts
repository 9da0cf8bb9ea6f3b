import { computed, reactive, type WritableComputedRef } from 'vue';

const drafts = reactive(new Map<string, string>());

/** A draft outlives its field, which goes when a host drops out or the person looks elsewhere. */
export function useDraft(name: string): WritableComputedRef<string> {
  return computed({
    get: () => drafts.get(name) ?? '',
    set: (text) => (text ? drafts.set(name, text) : drafts.delete(name)),
  });
}

/** The field is empty while its text is being sent, and gets the text back if that fails. */
export async function sendDraft(
  draft: WritableComputedRef<string>,
  send: (text: string) => Promise<void>,
): Promise<void> {
  const text = draft.value;
  draft.value = '';
  try {
    await send(text);
  } catch (error) {
    draft.value = [text, draft.value].filter(Boolean).join('\n');
    throw error;
  }
}
