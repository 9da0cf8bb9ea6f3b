const UNITS = ['', 'K', 'M', 'B', 'T'];

/** The result has three figures, as in 1.23M. */
export function compact(count: number): string {
  const rounded = Number(count.toPrecision(3));
  const unit = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), UNITS.length - 1);
  return `${Number((rounded / 1000 ** unit).toPrecision(3))}${UNITS[unit]}`;
}
