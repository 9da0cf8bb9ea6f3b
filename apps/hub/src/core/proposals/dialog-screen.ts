import stringWidth from 'fast-string-width';
import { maskedScreen } from '#secrets';

/** A rule across a wide pane would take several lines of a phone. */
const LONG_RULE = /([\u2500-\u259f])\1{20,}/g;

/** The screen is sent unasked, and may hold anything that the worker printed. */
export function shownScreen(text: string): string {
  const columns = text.split('\n').reduce((most, row) => Math.max(most, stringWidth(row)), 0);
  return maskedScreen({ text, columns })
    .text.replace(LONG_RULE, (rule) => rule.slice(0, 20))
    .replace(/ {21,}(?=\S)/g, '  ');
}
