import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Box } from '../box.js';

/** What the rig must know to run one real agent against the scripted model. */
export interface RigAgent {
  /** Its program, under `test/agents/node_modules`. */
  readonly program?: string;
  readonly configure: (box: Box, modelUrl: string) => void;
  /** Changes the settings that alter its keys, colours or screen, for the lived-in home. It follows `configure`. */
  readonly personalise?: (box: Box) => void;
  /** What a person types to start it, if not just its name. */
  readonly command?: string;
  /** On its screen once it takes a first prompt. */
  readonly ready: RegExp;
  /** The directive that has the model run this shell command. */
  readonly shell: (command: string) => string;
  /** Texts that it would take as its own commands. */
  readonly commands: string[];
  readonly setsDraftsAside?: boolean;
  /** Its fork describes the tools of its history. So its settings allow `touch consulted`, which must still fail. */
  readonly listsPastTools?: boolean;
}

/** Adds to a JSON file of settings in the box's home, keeping what its sections already hold. */
export function addSettings(box: Box, file: string, added: Record<string, unknown>): void {
  const path = join(box.home, file);
  const settings = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  for (const [name, value] of Object.entries(added))
    settings[name] =
      typeof settings[name] === 'object' ? { ...settings[name], ...(value as object) } : value;
  box.write(file, JSON.stringify(settings));
}

export function tool(name: string, input: object): string {
  return `TOOL ${name} ${JSON.stringify(input)}`;
}
