/** The file's path, and then the lines removed and added. */
export function diffText(path: string, removed: string | undefined, added: string): string {
  const before = removed ? [removed.replace(/^/gm, '-')] : [];
  return [path, ...before, added.replace(/^/gm, '+')].join('\n');
}
