/** Rules as wide as the pane, and runs of blank rows, are mere clutter on a phone. */
export function compactScreen(text: string): string {
  return text.replace(/([─╌━▔])\1{24,}/g, (rule) => rule.slice(0, 24)).replace(/\n{3,}/g, '\n\n');
}
