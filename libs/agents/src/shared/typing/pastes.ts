/**
 * Returns pieces too short for an agent to fold into a placeholder, so that the prompt shows the
 * text itself. The last space closes any list of completions, from which Enter would otherwise
 * choose.
 */
export function shortPastes(text: string): string[] {
  return `${text} `.match(/\n?[^\n]{1,100}|\n/gu)!;
}
