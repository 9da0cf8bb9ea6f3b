import { homedir } from 'node:os';
import { join } from 'node:path';
import { SHARED } from '#features/extensions';
import type { Extensions, Location, Skills } from '../../contract/index.js';

export function sharedSkills(project = homedir()): Skills {
  const folder = join(project, '.agents/skills');
  return { kind: 'skill', folder, nested: true, namedInside: true, owner: SHARED };
}

export function sharedRules(project: string | undefined): Location[] {
  return project ? [{ kind: 'rules', file: join(project, 'AGENTS.md'), owner: SHARED }] : [];
}

export const sharedExtensions: Extensions = {
  folder: () => join(homedir(), '.agents'),
  locations: (project) => [
    { ...sharedSkills(project), owner: undefined, takesCopies: true },
    ...sharedRules(project).map((rules) => ({ ...rules, owner: undefined })),
  ],
};
