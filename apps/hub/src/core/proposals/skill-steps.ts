// Each step of a copy holds the whole skill twice, as content and as diffs, and there may be 50.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Action, ActionOf, PortableSkill, Step } from '#protocol';

type SkillCopy = ActionOf<'extension'> & { change: { content: PortableSkill } };

/** As steps are stored and sent to clients: the later ones refer to the first for the skill's text. */
export function withSkillOnce(steps: Step[]): Step[] {
  return laterCopies(steps, (action, first) => {
    if (!isDeepStrictEqual(action.change.content, first.change.content)) return action;
    // Every step creates the skill's files in one order, after whatever it sets aside.
    const created = first.files.filter(({ effect }) => effect === 'create');
    const files = action.files.map((file) => {
      const same = file.effect === 'create' && created.shift();
      return same && same.diff === file.diff ? { ...file, diff: '', sameAs: same.path } : file;
    });
    return { ...holding(action, []), files, sharesSkill: true };
  });
}

/** The reverse, since a host is given its own step alone. */
export function withSkillInEach(steps: Step[]): Step[] {
  return laterCopies(steps, ({ sharesSkill, ...action }, first) => {
    if (!sharesSkill) return action;
    const diffs = new Map(first.files.map(({ path, diff }) => [path, diff]));
    const files = action.files.map(({ sameAs, ...file }) =>
      sameAs ? { ...file, diff: diffs.get(sameAs)! } : file,
    );
    return { ...holding(action, first.change.content.files), files };
  });
}

/** The audit is kept for good, so it has only the name, size and hash of each of a skill's files. */
export function forAudit(action: Action): object {
  if (!isSkillCopy(action)) return action;
  const { change } = action;
  const files = change.content.files.map(({ path, content, encoding, executable }) => {
    const bytes = Buffer.from(content, encoding);
    const sha256 = createHash('sha256').update(bytes).digest('hex');
    return { path, bytes: bytes.length, sha256, executable };
  });
  return {
    ...action,
    change: { ...change, content: { ...change.content, files } },
    files: action.files.map(({ path, effect, diff }) =>
      effect === 'create' ? { path, effect } : { path, effect, diff },
    ),
  };
}

function laterCopies(
  steps: Step[],
  changed: (action: SkillCopy, first: SkillCopy) => Action,
): Step[] {
  const first = steps[0]?.action;
  if (!first || !isSkillCopy(first)) return steps;
  return steps.map((step, index) =>
    index > 0 && isSkillCopy(step.action) ? { ...step, action: changed(step.action, first) } : step,
  );
}

function isSkillCopy(action: Action): action is SkillCopy {
  return (
    action.kind === 'extension' &&
    action.change.verb === 'copy' &&
    action.change.content.kind === 'skill'
  );
}

function holding(action: SkillCopy, files: PortableSkill['files']): SkillCopy {
  const { change } = action;
  return { ...action, change: { ...change, content: { ...change.content, files } } };
}
