/** Runs it at once; and, if it is asked for again within the gap, once more at the gap's end. */
export function throttled(gapMs: () => number, work: () => void): () => void {
  let state: 'idle' | 'resting' | 'owed' = 'idle';
  const ask = (): void => {
    if (state !== 'idle') return void (state = 'owed');
    state = 'resting';
    setTimeout(() => {
      const isOwed = state === 'owed';
      state = 'idle';
      if (isOwed) ask();
    }, gapMs()).unref();
    work();
  };
  return ask;
}
