const UNITS: [RegExp, number][] = [
  [/^(m|mins?|minutes?|分|分钟)$/, 60_000],
  [/^(h|hrs?|hours?|小时|个小时)$/, 3_600_000],
  [/^(d|days?|天)$/, 86_400_000],
];

/** It reads forms such as `90m`, `2 hours`, `2h30m`, `1 hour and 5 minutes` and `3天`. */
export function durationMs(text: string): number | undefined {
  const parts = text.split(/(?<=[^\d\s.,])(?: and |,? )?(?=\d)/).map(partMs);
  return parts.includes(undefined) ? undefined : (parts as number[]).reduce((a, b) => a + b);
}

function partMs(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d{1,3}(?:\.\d+)?) ?(\S+)$/.exec(text) ?? [];
  const size = UNITS.find(([pattern]) => pattern.test(unit))?.[1];
  return size && Math.round(Number(amount) * size);
}
