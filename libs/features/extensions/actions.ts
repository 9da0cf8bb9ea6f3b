import type { z } from 'zod';
import { phrase } from '#phrases';
import { declareAction, URGENT, type Fingerprint } from '#protocol';
import type { ExtensionAction, PortableSkill } from './schemas.js';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

type Change = z.infer<typeof ExtensionAction>;
type SkillCopy = Change & { change: { content: PortableSkill } };

export const extensionAction = declareAction(schemas, 'ExtensionAction', {
  kind: 'extension',
  target: 'host',
  // A change of extensions outlasts any session, so access to the host is not enough for one.
  proposer: 'host-owner',
  ...URGENT,
  endsWorker: false,
  bringsReply: () => false,
  preview: ({ change, files }, { label, host, owner }) => {
    const from = change.verb === 'copy' ? `${change.from.host}:${change.from.agent}` : '';
    return { question: [phrase(`propose-${change.verb}`, { label, host, owner, from })], files };
  },
  report: (_, { code, label, host }) => ({
    subject: phrase('subject-extension', { code, label, host }),
  }),
  audited: withoutSkillText,
  redacted: (action) => ({ ...action, files: [] }),
  completed: (action) => action,
  // Each step of a copy holds the whole skill twice, as content and as diffs, and there may be 50.
  sharing: { pack: referToSkill, unpack: includeSkill },
});

function referToSkill(action: Change, first: Change): Change {
  if (!isSkillCopy(action) || !isSkillCopy(first)) return action;
  if (JSON.stringify(action.change.content) !== JSON.stringify(first.change.content)) return action;
  // Every step creates the skill's files in one order, after whatever it sets aside.
  const created = first.files.filter(({ effect }) => effect === 'create');
  const files = action.files.map((file) => {
    const same = file.effect === 'create' && created.shift();
    return same && same.diff === file.diff ? { ...file, diff: '', sameAs: same.path } : file;
  });
  return { ...holding(action, []), files, sharesSkill: true };
}

function includeSkill({ sharesSkill, ...action }: Change, first: Change): Change {
  if (!sharesSkill || !isSkillCopy(action) || !isSkillCopy(first)) return action;
  const diffs = new Map(first.files.map(({ path, diff }) => [path, diff]));
  const files = action.files.map(({ sameAs, ...file }) =>
    sameAs ? { ...file, diff: diffs.get(sameAs)! } : file,
  );
  return { ...holding(action, first.change.content.files), files };
}

/** The audit is kept for good, so it has only the name, size and hash of each of a skill's files. */
function withoutSkillText(action: Change, fingerprint: Fingerprint): object {
  if (!isSkillCopy(action)) return action;
  const kept = action.change.content.files.map(({ path, content, encoding, executable }) => ({
    path,
    ...fingerprint(content, encoding),
    executable,
  }));
  const files = action.files.map(({ path, effect, diff }) =>
    effect === 'create' ? { path, effect } : { path, effect, diff },
  );
  const { change } = action;
  return { ...action, change: { ...change, content: { ...change.content, files: kept } }, files };
}

function isSkillCopy(action: Change): action is SkillCopy {
  return action.change.verb === 'copy' && action.change.content.kind === 'skill';
}

function holding(action: SkillCopy, files: PortableSkill['files']): SkillCopy {
  const { change } = action;
  return { ...action, change: { ...change, content: { ...change.content, files } } };
}
