import { inert } from './plain.js';

/** Every line is marked, so that nothing a worker writes can pass for the hub's own words. */
export function quoted(text: string): string {
  return inert(text)
    .trimEnd()
    .split('\n')
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

/** The text is shown letter for letter, inside a fence that the text cannot close. */
export function verbatim(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${inert(text)}\n${fence}`;
}

/** This quotes text that is still arriving, and lets it out a whole line or sentence at a time. */
export class QuoteStream {
  private isAtLineStart = true;

  take(text: string): { shown: string; rest: string } {
    const ends = ['\n', '。', '. ', '! ', '? '].map((end) =>
      text.includes(end) ? text.lastIndexOf(end) + end.length : 0,
    );
    const end = Math.max(...ends);
    return { shown: this.finish(text.slice(0, end)), rest: text.slice(end) };
  }

  finish(text: string): string {
    const lines = inert(text).match(/[^\n]*\n|[^\n]+/g) ?? [];
    const marked = lines.map((line) => {
      const mark = this.isAtLineStart ? (line === '\n' ? '>' : '> ') : '';
      this.isAtLineStart = line.endsWith('\n');
      return mark + line;
    });
    return marked.join('');
  }
}
