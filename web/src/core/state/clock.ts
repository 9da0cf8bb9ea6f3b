import { useTimestamp } from '@vueuse/core';
import { voice } from '../translation.js';

const now = useTimestamp({ interval: 5000 });

/** It says how long ago that was. A template that uses it keeps up with the time. */
export function age(since: number): string {
  return voice.value.duration(Math.max(now.value, Date.now()) - since);
}

export function dateTime(at: number): string {
  // Swedish writes the year first, which nobody misreads.
  return new Date(at).toLocaleString('sv-SE');
}
