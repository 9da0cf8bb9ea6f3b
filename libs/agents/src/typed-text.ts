export const MENTION = /(?<![\p{L}\p{N}_])@(?:"([^"]+)"|([^\s"]+))/gu;

/** The paths that a text names as `@path`. */
export function mentionsIn(text: string): string[] {
  const paths = [...text.matchAll(MENTION)].map(
    ([, quoted, bare]) => quoted ?? bare!.replace(/(?<=\w)[.,;:!?)，。]+$/, ''),
  );
  return [...new Set(paths)];
}

/**
 * Pieces too short for an agent to fold into a placeholder, so that the prompt shows the text itself.
 * The last space closes any list of completions, from which Enter would otherwise choose.
 */
export function shortPastes(text: string): string[] {
  return `${text} `.match(/\n?[^\n]{1,100}|\n/gu)!;
}
