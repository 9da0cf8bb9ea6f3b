import type { Voice } from '#phrases';
import type { Action, ExtensionName, FileChange } from '#protocol';
import { verbatim } from '#text';

/** Enough for a person to know which extension is meant. */
export function extensionLabel({ agent, kind, name, project }: ExtensionName): string {
  return `${kind} ${name} (${project ? `${agent}, ${project}` : agent})`;
}

/** What a change of extensions does to each file. */
export function describeFiles(voice: Voice, action: Action): string[] {
  if (action.kind !== 'extension') return [];
  return action.files.flatMap((file) => [
    describeEffect(voice, file),
    ...(file.sameAs ? [] : [verbatim(file.diff)]),
  ]);
}

export function describeEffect(voice: Voice, { effect, path, sameAs }: FileChange): string {
  return sameAs ? voice.say('file-same', { path, sameAs }) : voice.say(`file-${effect}`, { path });
}

/** What must reach whoever confirms the action with nothing masked or reshaped. */
export function exactText(action: Action): string {
  if (action.kind === 'send') return action.text;
  return action.kind === 'extension' ? action.files.map(({ diff }) => diff).join('\n') : '';
}
