import { Voice } from '#phrases';
import { oneLine, snippet } from '#text';
import { Preset } from './schemas.js';

export function describePresets(voice: Voice, presets: Preset[]): string {
  const entries = presets.map(({ name, workspace, agent, model, check, prompt }) => {
    const facts = oneLine(
      [name, workspace, agent, model, check && `✓ ${check}`].filter(Boolean).join(' · '),
    );
    return `- ${facts}${prompt ? `\n    “${snippet(prompt, 80)}”` : ''}`;
  });
  return entries.join('\n') || voice.say('no-presets');
}
