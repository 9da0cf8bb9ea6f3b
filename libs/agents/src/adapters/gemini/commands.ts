import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { z } from 'zod';
import { parseToml } from '#documents';
import type { Option } from '../../contract/index.js';

export const COMPRESS = {
  name: 'compress',
  aliases: ['compact', 'summarize'],
  about: 'Compresses the context by replacing it with a summary',
} satisfies Option;

/** Gemini keeps these names for its own commands. */
const BUILT_IN = new Set(
  `about agents auth bug bug-memory chat clear commands compress copy corgi directory docs editor
  export-session extensions footer gemma help hooks ide init mcp memory model permissions plan policies
  privacy quit restore resume rewind settings setup-github shortcuts skills stats tasks terminal-setup
  theme tools upgrade vim voice`.split(/\s+/),
);

const Definition = z.object({ prompt: z.string(), description: z.string().optional() });

interface CommandFile extends Required<Pick<Option, 'name' | 'about'>> {
  readonly scope: string;
  readonly prompt: string;
}

/** Returns the user's and the project's commands, under the names that Gemini gives them. */
export function customCommands(home: string, cwd: string): Option[] {
  const project = join(cwd, '.gemini');
  const files = [
    ...filesIn(home, 'user'),
    ...(project === home ? [] : filesIn(project, 'workspace')),
  ];
  const isContested = (name: string): boolean =>
    BUILT_IN.has(name) || files.filter((each) => each.name === name).length > 1;
  return (
    files
      // A shell command in a prompt is confirmed in a dialog.
      .filter(({ prompt }) => !prompt.includes('!{'))
      .map(({ name, about, scope }) => ({
        name: isContested(name) ? `${scope}.${name}` : name,
        about,
      }))
  );
}

function filesIn(root: string, scope: string): CommandFile[] {
  const folder = join(root, 'commands');
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.toml'))
    .sort()
    .flatMap((path) => {
      const { prompt, description } = definitionAt(join(folder, path)) ?? {};
      if (prompt === undefined) return [];
      const name = path
        .slice(0, -'.toml'.length)
        .split(sep)
        .map((part) => part.replace(/[^\w.-]/g, '_'))
        .join(':');
      return { name, about: description || `Custom command from ${basename(path)}`, scope, prompt };
    });
}

/** Gemini too passes over a file that it cannot read. */
function definitionAt(path: string): z.infer<typeof Definition> | undefined {
  try {
    if (!statSync(path).isFile()) return undefined;
    return Definition.parse(parseToml(readFileSync(path, 'utf8')).value);
  } catch {
    return undefined;
  }
}
