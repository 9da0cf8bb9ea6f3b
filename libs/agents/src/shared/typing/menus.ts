const KEY_HINT =
  /\b(enter|esc)\W{1,3}(to )?(confirm|select|submit|continue|cancel|close|dismiss|(go )?back)\b/i;
const CHOSEN_OPTION = /^[│ ]*[❯›●] +\d+\. /;

export function hasKeyHint(rows: readonly string[]): boolean {
  return rows.some((row) => KEY_HINT.test(row));
}

/** Tells whether rows that have taken the place of a prompt wait for a key. */
export function asksForKey(rows: readonly string[]): boolean {
  return hasKeyHint(rows) || rows.some((row) => CHOSEN_OPTION.test(row));
}
