import type { ExtensionName } from './schemas.js';

/** A label is enough for a person to know which extension is meant. */
export function extensionLabel({ agent, kind, name, project }: ExtensionName): string {
  return `${kind} ${name} (${project ? `${agent}, ${project}` : agent})`;
}
