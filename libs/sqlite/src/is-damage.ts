/** An error is damage when the file itself is at fault, which it is not when the disk is full. */
export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(
    String((error as { code?: unknown }).code),
  );
}
