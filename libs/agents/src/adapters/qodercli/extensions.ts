import { join } from 'node:path';
import type { Extensions, Location, Servers } from '../../contract/index.js';
import { mcpServersFormat } from '../../shared/extensions/formats.js';
import { sharedRules, sharedSkills } from '../../shared/extensions/shared-locations.js';
import { claudeHooks, inSettings, settingsFiles, skillOverrides } from '../claude/extensions.js';
import { qoderFolder } from './folder.js';

function serversIn(file: string): Servers {
  return {
    kind: 'mcp',
    file,
    at: ['mcpServers'],
    format: mcpServersFormat,
    switches: ({ at }) => [{ file, at: [...at, 'disabled'], off: true }],
  };
}

/**
 * These locations come from `qodercli skills list`, `mcp add` and `mcp list` of 1.1.112, which work
 * signed out. Hooks, plugins, rules and memory are as its shipped code says.
 */
export const qoderExtensions: Extensions = {
  folder: () => qoderFolder(process.env),
  locations(project) {
    const folder = project ? join(project, '.qoder') : qoderFolder(process.env);
    const settings = settingsFiles(folder, project);
    const switches = skillOverrides(settings);
    const ofScope: Location[] = project
      ? [
          { ...serversIn(join(project, '.mcp.json')), owner: 'claude' },
          { kind: 'rules', file: join(project, 'AGENTS.local.md') },
        ]
      : [
          { kind: 'rules', file: join(folder, 'AGENTS.md') },
          { kind: 'memory', folder: join(folder, 'memory'), files: /\.md$/ },
        ];
    return [
      { kind: 'skill', folder: join(folder, 'skills'), nested: true, takesCopies: true, switches },
      { ...sharedSkills(project), namedInside: false, switches },
      { ...serversIn(settings[0]!), takesCopies: true },
      ...settings.slice(1).map(serversIn),
      ...inSettings(settings, { ...claudeHooks, projectVariable: 'QODER_PROJECT_DIR' }),
      { kind: 'subagent', folder: join(folder, 'agents'), files: /\.md$/, namedInside: true },
      { kind: 'rules', folder: join(folder, 'rules'), files: /\.md$/, nested: true },
      ...sharedRules(project),
      ...ofScope,
    ];
  },
};
