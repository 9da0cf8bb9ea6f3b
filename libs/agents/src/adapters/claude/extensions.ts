import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Extensions, HookFormat, Item, Location, Switch } from '../../contract/index.js';
import { mcpServersFormat as format, sameNames } from '../../shared/extensions/formats.js';

export const claudeHooks: HookFormat = {
  events: sameNames(
    `PreToolUse PostToolUse PostToolUseFailure PermissionRequest UserPromptSubmit Stop SessionStart
     SessionEnd SubagentStart SubagentStop PreCompact Notification`,
  ),
  matches: sameNames(
    `Bash Read Write Edit MultiEdit Glob Grep WebFetch WebSearch
     startup resume clear compact manual auto`,
  ),
  timeoutUnitMs: 1000,
  projectVariable: 'CLAUDE_PROJECT_DIR',
};

/** Returns what a settings file in Claude Code's form holds. Copied hooks go to the first. */
export function inSettings(files: string[], hooks: HookFormat): Location[] {
  return files.flatMap((file, index): Location[] => [
    { kind: 'settings', file },
    {
      kind: 'hook',
      file,
      at: ['hooks'],
      format: hooks,
      takesCopies: index === 0 || undefined,
      switches: () => [{ file, at: ['disableAllHooks'], off: true, isBroad: true }],
    },
    {
      kind: 'plugin',
      file,
      at: ['enabledPlugins'],
      switches: ({ at }) => [{ file, at, off: false, on: true }],
    },
  ]);
}

export function skillOverrides(files: string[]): (skill: Item) => Switch[] {
  return ({ name }) => files.map((file) => ({ file, at: ['skillOverrides', name], off: 'off' }));
}

/** A project's private settings come first, so that a change is not one for the whole team. */
export function settingsFiles(folder: string, project: string | undefined): string[] {
  return [...(project ? ['settings.local.json'] : []), 'settings.json'].map((name) =>
    join(folder, name),
  );
}

/** Claude Code 2.1.358 writes these (`claude plugin install`) and loads them in a new session. */
export function claudeExtensions(home: () => string): Extensions {
  return {
    folder: home,
    locations(project) {
      const folder = project ? join(project, '.claude') : home();
      const settings = settingsFiles(folder, project);
      const state = join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json');
      const everywhere: Location[] = [
        {
          kind: 'skill',
          folder: join(folder, 'skills'),
          takesCopies: true,
          switches: skillOverrides([...new Set([...settings, join(home(), 'settings.json')])]),
        },
        ...inSettings(settings, claudeHooks),
        {
          kind: 'subagent',
          folder: join(folder, 'agents'),
          files: /\.md$/,
          nested: true,
          namedInside: true,
        },
        { kind: 'rules', file: join(folder, 'CLAUDE.md') },
        { kind: 'rules', folder: join(folder, 'rules'), files: /\.md$/, nested: true },
      ];
      // Its switch for a server holds for one project only, so a global one is set aside.
      if (!project) {
        return [
          ...everywhere,
          { kind: 'mcp', file: state, at: ['mcpServers'], format, takesCopies: true },
        ];
      }
      const disabledHere = ({ name }: Item): Switch[] => [
        { file: state, at: ['projects', project, 'disabledMcpServers'], listed: name },
      ];
      const memory = join(home(), 'projects', project.replace(/[^A-Za-z0-9]/g, '-'), 'memory');
      return [
        ...everywhere,
        {
          kind: 'mcp',
          file: state,
          at: ['projects', project, 'mcpServers'],
          format,
          takesCopies: true,
          switches: disabledHere,
        },
        {
          kind: 'mcp',
          file: join(project, '.mcp.json'),
          at: ['mcpServers'],
          format,
          switches: (server) => [
            ...settings.map((file) => ({
              file,
              at: ['disabledMcpjsonServers'],
              listed: server.name,
            })),
            ...disabledHere(server),
          ],
        },
        { kind: 'rules', file: join(project, 'CLAUDE.md') },
        { kind: 'rules', file: join(project, 'CLAUDE.local.md') },
        { kind: 'memory', folder: memory, files: /\.md$/ },
      ];
    },
  };
}
