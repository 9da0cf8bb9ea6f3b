import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { HookTable, Item, Location, Servers, Skills } from '#agents';
import { expandHome } from '#config';
import type {
  ExtensionChange,
  Portable,
  PortableHook,
  PortableServer,
  PortableSkill,
} from '#features/extensions';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { makeRoom } from './changes.js';
import { digestOf, type Disk } from './disk.js';
import type { Draft } from './draft.js';
import {
  assertUnderstood,
  isWithheld,
  variablesIn,
  withholdArguments,
  writtenHook,
} from './portable.js';
import { assertContained, headerField, packSkill, SKILL_FILE } from './skill-copy.js';
import { DECLARED, hasRun, identityOf, isLive, type Found } from './survey.js';
import { isOff, turnOn } from './switches.js';
import { digestOfBytes } from './tree.js';
import { Withholding } from './withholding.js';

type Copy = Extract<ExtensionChange, { verb: 'copy' }>;
type Destination = Skills | Servers | HookTable;

/** If a server's name is not of this form, agents refuse or mangle the names of its tools. */
const SERVER_NAME = /^[\w-]{1,64}$/;

export function destinations(agent: string, project?: string): Destination[] {
  const takesCopies = (each: Location): each is Destination =>
    'takesCopies' in each && !!each.takesCopies;
  return DECLARED.get(agent)!.locations(project).filter(takesCopies);
}

/** Gives an extension in the form in which it leaves this host. `kept` is the arguments that its owner has said are harmless. */
export function exportExtension(
  disk: Disk,
  found: Found[],
  kept?: string[],
): { name: string; content: Portable } {
  const live = found.find(isLive);
  if (!live) throw new Refusal('extension-not-in-place');
  const { location, item } = live;
  const { name, portable } = item;
  if (location.kind === 'skill') return { name, content: packSkill(disk, item.path) };
  if (!portable) throw new Refusal('extension-not-portable');
  if (portable.kind === 'hook') {
    // With a variable that nobody has set, a shell would run something else: `cd ${A} && rm -r *`.
    const command = new Withholding(undefined, kept).command(portable.command);
    if (command !== portable.command) throw new Refusal('extension-hook-withheld', { command });
  }
  return { name, content: withholdArguments(name, portable, kept) };
}

/** `present` is what the target has of that kind. */
export function copyIn(draft: Draft, copy: Copy, present: Found[]): Phrase[] {
  const { agent, project, content, from } = copy;
  const location = destinations(agent, project).find(({ kind }) => kind === content.kind);
  if (!location || content.kind !== copy.kind)
    throw new Refusal('extension-no-kind', { agent, kind: copy.kind });
  const { item, notes } =
    content.kind === 'skill'
      ? copySkill(draft, content, location as Skills, present, from.agent === agent)
      : content.kind === 'mcp'
        ? copyServer(draft, content, location as Servers, present, copy)
        : copyHook(draft, content, location as HookTable, present, from.agent === agent);
  // A switch may be left over from something else of that name.
  const off = location.switches?.(item).filter((each) => isOff(draft.document(each.file), each));
  turnOn(draft, off ?? []);
  const variables = content.kind === 'skill' ? [] : variablesIn(content);
  return [
    ...notes,
    ...(variables.length > 0 ? [phrase('extension-needs', { names: variables.join(', ') })] : []),
    ...(variables.some(isWithheld) ? [phrase('extension-withheld')] : []),
    ...(content.kind === 'skill' ? [] : missingPaths(draft.disk, content.command)),
    ...(hasRun(agent) ? [] : [phrase('extension-agent-unused', { agent })]),
  ];
}

interface Copied {
  readonly item: Item;
  readonly notes: Phrase[];
}

function copySkill(
  draft: Draft,
  skill: PortableSkill,
  { folder, namedInside }: Skills,
  present: Found[],
  isNative: boolean,
): Copied {
  assertContained(skill);
  const { content: text, encoding } = skill.files.find(({ path }) => path === SKILL_FILE) ?? {};
  // Only its size would be shown, and the agent would read it all the same.
  if (encoding === 'base64') throw new Refusal('document-not-utf8', { path: SKILL_FILE });
  const own = headerField(text ?? '', 'name');
  const isDescribed = own && headerField(text!, 'description');
  if (text === undefined || (namedInside && !isNative && !isDescribed))
    throw new Refusal('skill-undescribed');
  const [name, path] = [(namedInside && own) || skill.folder, join(folder, skill.folder)];
  const rivals = present.filter(
    (each) => each.listed.name === name || (isLive(each) && each.item.path === path),
  );
  const digests = skill.files.map((file) => [
    file.path,
    digestOfBytes(Buffer.from(file.content, file.encoding)),
  ]);
  assertNew(
    digests,
    rivals.filter(({ listed }) => !listed.owner),
  );
  const notes = makeRoom(draft, rivals);
  draft.addSkill(path, skill);
  if (skill.leftOut.length > 0)
    notes.push(phrase('skill-left-out', { names: skill.leftOut.join(', ') }));
  return { item: { name, path, at: [] }, notes };
}

function copyServer(
  draft: Draft,
  server: PortableServer,
  { file, at: table, format }: Servers,
  present: Found[],
  { name, agent, from }: Copy,
): Copied {
  const isNative = from.agent === agent;
  if (!isNative && !SERVER_NAME.test(name)) throw new Refusal('extension-no-name', { name });
  assertUnderstood(server.extra, isNative);
  const value = { ...server.extra, ...format.write(server) };
  const rivals = present.filter(({ listed }) => listed.name === name);
  // It would also trade the target's working secrets for variables that may not be set.
  assertNew(server, rivals);
  const notes = makeRoom(draft, rivals);
  const at = [...table, name];
  draft.edit(file, { at, value }, true);
  return { item: { name, path: file, at, value }, notes };
}

function copyHook(
  draft: Draft,
  hook: PortableHook,
  { file, at: table, format }: HookTable,
  present: Found[],
  isNative: boolean,
): Copied {
  const { event, group, handler } = writtenHook(hook, format, isNative);
  assertNew(hook, present);
  draft.edit(file, { at: [...table, event, -1], value: group }, true);
  const index = (draft.document(file).get([...table, event]) as unknown[]).length - 1;
  const at = [...table, event, index, 'hooks', 0];
  const notes = [
    ...(isNative ? [] : [phrase('extension-hook-input')]),
    format.caution ?? [],
  ].flat();
  return { item: { name: event, path: file, at, value: handler }, notes };
}

function assertNew(content: object, present: Found[]): void {
  const digest = digestOf(content);
  const isSame = (each: Found): boolean => [each.listed.digest, identityOf(each)].includes(digest);
  const same = present.find((each) => isSame(each) && !each.listed.removed);
  if (!same) return;
  const mayDiffer = same.listed.variant && identityOf(same) !== digest;
  throw new Refusal(mayDiffer ? 'extension-there-but-withheld' : 'extension-already-there');
}

/** A command is copied without the program that it runs. */
function missingPaths(disk: Disk, command: string | string[]): Phrase[] {
  const paths = [command]
    .flat()
    .join(' ')
    .match(/(?<![^\s"'=])~?(\/[\w.@+-]+){2,}/g);
  const isMissing = (path: string): boolean =>
    !disk.policy.excludes(expandHome(path)) && !existsSync(expandHome(path));
  const missing = [...new Set(paths)].filter(isMissing);
  return missing.length > 0
    ? [phrase('extension-paths-missing', { paths: missing.join(', ') })]
    : [];
}
