import type { Option } from '../../contract/index.js';
import { LineFile, parseLine } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import { openRollout } from './rollout-files.js';
import type { RolloutRecord } from './rollouts.js';

export const COMPACT: Option = { name: 'compact', about: 'Summarize the conversation so far' };
export const REVIEW: Option = { name: 'review', about: 'Review the changes, or what you name' };

const SKILLS = /<skills_instructions>[^]*?### Available skills\n([^]*?)(?:\n#|<\/skills_)/;
const SKILL = /^- ([\w:.-]+): (.*?) ?\(file: .*\)$/gm;
/** The first turn's instructions are within this many bytes of the start. */
const OPENING_BYTES = 512 * 1024;

/** A built-in command wins over a skill of its name. */
export function isBuiltIn(name: string): boolean {
  return name === COMPACT.name || name === REVIEW.name;
}

/** Returns the skills that Codex told the model of in the thread's first turn. */
export function skillsIn(rollout: string): Option[] {
  const listing = (file: LineFile): string => {
    for (const line of file.forward()) {
      if (line.offset > OPENING_BYTES) break;
      const { role, content } = parseLine<RolloutRecord>(line)?.payload ?? {};
      const found = role === 'developer' && SKILLS.exec(textOf(content));
      if (found) return found[1]!;
    }
    return '';
  };
  return [...LineFile.read(rollout, listing, openRollout).matchAll(SKILL)]
    .map(([, name, about]) => ({ name: name!, about: about || undefined }))
    .filter(({ name }) => !isBuiltIn(name));
}
