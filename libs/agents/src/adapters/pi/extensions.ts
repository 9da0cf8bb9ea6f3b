import { dirname, join, relative } from 'node:path';
import type { Extensions, Location, Switch } from '../../contract/index.js';
import { sharedRules, sharedSkills } from '../../shared/extensions/shared-locations.js';

/**
 * These locations come from the manual that ships with Pi 0.73.1 (docs/skills.md, settings.md). It
 * has no MCP servers, hooks or subagents, and what it calls extensions are plugins here.
 */
export function piExtensions(home: () => string): Extensions {
  return {
    folder: home,
    locations(project) {
      const folder = project ? join(project, '.pi') : home();
      const file = join(folder, 'settings.json');
      const excluded = (list: string, path: string): Switch[] => {
        const named = path.endsWith('/SKILL.md') ? [path, dirname(path)] : [path];
        const forms = named.flatMap((each) => [`-${each}`, `-${relative(folder, each)}`]);
        const means = (element: unknown): boolean => forms.includes(element as string);
        return [{ file, at: [list], listed: forms[0], means }];
      };
      const skills: Location = {
        ...sharedSkills(project),
        switches: ({ path }) => excluded('skills', join(path, 'SKILL.md')),
      };
      return [
        { ...skills, folder: join(folder, 'skills'), owner: undefined, takesCopies: true },
        skills,
        {
          kind: 'plugin',
          folder: join(folder, 'extensions'),
          files: /\.[jt]s$/,
          marker: 'index.ts',
          switches: ({ path }) =>
            excluded('extensions', /\.[jt]s$/.test(path) ? path : join(path, 'index.ts')),
        },
        { kind: 'plugin', file, at: ['packages'] },
        { kind: 'settings', file },
        ...sharedRules(project),
        project
          ? { kind: 'rules', file: join(project, 'CLAUDE.md'), owner: 'claude' }
          : { kind: 'rules', file: join(folder, 'AGENTS.md') },
        { kind: 'rules', file: join(folder, 'SYSTEM.md') },
        { kind: 'rules', file: join(folder, 'APPEND_SYSTEM.md') },
      ];
    },
  };
}
