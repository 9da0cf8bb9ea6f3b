export function paragraphs(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join('\n\n');
}
