import type { Voice } from '#phrases';
import type { Option } from '#protocol';
import { snippet } from '#text';

export function describeCommands(voice: Voice, commands: readonly Option[]): string {
  if (commands.length === 0) return voice.say('no-commands');
  const rows = commands.map(({ name, about }) =>
    voice.say('command-row', { name, about: snippet(about ?? '', 60) }).trim(),
  );
  return [...rows, '', voice.say('how-to-run-command')].join('\n');
}
