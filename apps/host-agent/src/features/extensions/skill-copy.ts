import { basename } from 'node:path';
import { asText } from '#documents';
import { EXTENSION_LIMITS, type PortableSkill } from '#features/extensions';
import { Refusal } from '#phrases';
import type { Disk } from './disk.js';
import { lineWithSecret } from './secrets.js';
import { treeOf } from './tree.js';

export const SKILL_FILE = 'SKILL.md';

/** This matches one step of a path, which can lead nowhere but down. */
const STEP = /^(?!\.\.?$|\.git$)[^/\\\p{C}]{1,200}$/iu;

/** A secret inside a file stops the copy, since the file would be wrong without it. */
export function packSkill(disk: Disk, folder: string): PortableSkill {
  const { files, leftOut, strays } = treeOf(disk, folder);
  if (strays[0]) throw new Refusal('skill-leads-out', { path: strays[0] });
  assertSmall(files.map(({ stats }) => stats.size));
  const packed = files.map(({ name, path, stats }): PortableSkill['files'][number] => {
    const bytes = disk.bytes(path)!;
    const line = lineWithSecret(bytes.toString('latin1').replaceAll('\0', ''));
    if (line) throw new Refusal('skill-holds-secret', { path: name, line });
    const encoding = asText(bytes) === undefined ? 'base64' : 'utf8';
    const executable = (stats.mode & 0o100) !== 0;
    return { path: name, content: bytes.toString(encoding), encoding, executable };
  });
  return { kind: 'skill', folder: basename(folder), files: packed, leftOut };
}

/** The host that is to write a skill trusts neither the hub nor the host that packed it. */
export function assertContained({ folder, files }: PortableSkill): void {
  if (!STEP.test(folder) || folder.startsWith('.'))
    throw new Refusal('skill-leads-out', { path: folder });
  // Paths are compared in lower case, since some file systems take two spellings for one name.
  const paths = files.map(({ path }) => path.normalize().toLowerCase());
  for (const [index, path] of paths.entries()) {
    const clashes = paths.some((other, at) => at !== index && `${other}/`.startsWith(`${path}/`));
    if (clashes || !path.split('/').every((step) => STEP.test(step)))
      throw new Refusal('skill-leads-out', { path: files[index]!.path });
  }
  assertSmall(files.map(({ content, encoding }) => Buffer.byteLength(content, encoding)));
}

function assertSmall(sizes: number[]): void {
  const { skillBytes, skillFiles } = EXTENSION_LIMITS;
  if (sizes.length > skillFiles || sizes.reduce((sum, size) => sum + size, 0) > skillBytes)
    throw new Refusal('skill-too-large', { files: skillFiles, kb: skillBytes / 1024 });
}

/** Reads a field of a Markdown file's front matter, or of the top of a TOML file. Agents accept loose YAML. */
export function headerField(text: string, field: 'name' | 'description'): string | undefined {
  const header = /^\ufeff?\s*---[ \t]*[\r\n]([^]*?)[\r\n]---/.exec(text)?.[1];
  const pattern = header === undefined ? `^\\ufeff?${field}[ \\t]*=` : `^${field}[ \\t]*:`;
  const value = new RegExp(`${pattern}\\s*(?:"(.*)"|'(.*)'|(.*?))(?:[ \\t]+#.*)?[ \\t]*$`, 'm');
  return value
    .exec(header ?? text)
    ?.slice(1)
    .find(Boolean);
}
