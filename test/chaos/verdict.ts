import type { Proposal } from '#protocol';

export interface Sent {
  readonly text: string;
  readonly proposal: Proposal;
}

/** `sent` is in the order of confirmation, and `typed` is from the worker's own transcript. */
export function breaches(sent: Sent[], typed: string[], heard: string): string[] {
  const position = new Map(sent.map(({ text }, index) => [text, index]));
  const inTranscript = typed.flatMap((text, index) => {
    if (!position.has(text)) return `typed unconfirmed: ${text}`;
    if (typed.indexOf(text) < index) return `typed twice: ${text}`;
    return position.get(text)! < (position.get(typed[index - 1]!) ?? -1)
      ? `out of order: ${text}`
      : [];
  });
  const inReports = sent.flatMap(({ text, proposal: { code, settled, steps } }) => {
    const { state } = steps[0]!;
    if (!settled) return `never ended: ${text} (${steps[0]!.reason?.key})`;
    if (state !== 'unknown' && (state === 'done') !== typed.includes(text))
      return `wrongly reported ${state}: ${text}`;
    return heard.includes(`[${code}]`) ? [] : `author not told: ${text}`;
  });
  return [...inTranscript, ...inReports];
}
