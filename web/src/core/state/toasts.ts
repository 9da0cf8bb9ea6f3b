import { ref } from 'vue';
import { Refusal } from '#phrases';
import { voice } from '../translation.js';

export interface Toast {
  id: number;
  text: string;
  tone: 'good' | 'bad' | 'plain';
}

export const toasts = ref<Toast[]>([]);
let lastId = 0;

export function toast(text: string, tone: Toast['tone'] = 'good'): void {
  toasts.value = [
    ...toasts.value.filter((each) => each.text !== text).slice(-3),
    { id: ++lastId, text, tone },
  ];
}

export function explain(error: unknown): string {
  return voice.value.tell(Refusal.reasonFor(error));
}

export function toastError(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error);
  toast(explain(error), 'bad');
}
