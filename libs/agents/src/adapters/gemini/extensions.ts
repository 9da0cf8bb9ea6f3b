import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Table } from '#documents';
import type {
  Extensions,
  HookFormat,
  Item,
  Location,
  ServerFormat,
  Switch,
} from '../../contract/index.js';
import { mapTexts, mcpServersFormat, sameNames } from '../../shared/extensions/formats.js';
import { sharedSkills } from '../../shared/extensions/shared-locations.js';

const format: ServerFormat = {
  read(entry) {
    const { httpUrl, ...rest } = entry as Table;
    const server = mcpServersFormat.read(httpUrl ? { ...rest, type: 'http', url: httpUrl } : rest);
    return mapTexts(server, (text) => text.replace(/\$([A-Z_][A-Z\d_]*)\b/g, '$${$1}'));
  },
  write: (server) => mcpServersFormat.write(server),
};

const hookFormat: HookFormat = {
  events: {
    ...sameNames('SessionStart SessionEnd Notification'),
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    UserPromptSubmit: 'BeforeAgent',
    Stop: 'AfterAgent',
    PreCompact: 'PreCompress',
  },
  matches: {
    ...sameNames('startup resume clear manual auto'),
    Bash: 'run_shell_command',
    Read: 'read_file',
    Write: 'write_file',
    Edit: 'replace',
    Glob: 'glob',
    Grep: 'grep_search',
    WebFetch: 'web_fetch',
    WebSearch: 'google_web_search',
  },
  timeoutUnitMs: 1,
  projectVariable: 'GEMINI_PROJECT_DIR',
};

/**
 * These locations come from the manual that ships with Gemini CLI 0.72.0
 * (reference/configuration.md, hooks/reference.md, tools/mcp-server.md), and what `gemini
 * extensions disable` writes.
 */
export function geminiExtensions(home: () => string): Extensions {
  return {
    folder: home,
    locations(project) {
      const folder = project ? join(project, '.gemini') : home();
      const file = join(folder, 'settings.json');
      const inList = (at: string[], listed: unknown): Switch[] =>
        [...new Set([file, join(home(), 'settings.json')])].map((each) => ({
          file: each,
          at,
          listed,
        }));
      const skills = {
        ...sharedSkills(project),
        nested: false,
        switches: ({ name }: Item) => inList(['skills', 'disabled'], name),
      };
      const extensions: Location = {
        kind: 'plugin',
        folder: join(folder, 'extensions'),
        marker: 'gemini-extension.json',
        switches: ({ name }) => [
          {
            file: join(folder, 'extensions/extension-enablement.json'),
            at: [name, 'overrides'],
            listed: `!${homedir()}/*`,
          },
        ],
      };
      return [
        { ...skills, folder: join(folder, 'skills'), owner: undefined, takesCopies: true },
        skills,
        {
          kind: 'mcp',
          file,
          at: ['mcpServers'],
          format,
          takesCopies: true,
          switches: ({ name }) => [
            ...inList(['mcp', 'excluded'], name),
            {
              file: join(home(), 'mcp-server-enablement.json'),
              at: [name.toLowerCase(), 'enabled'],
              off: false,
            },
          ],
        },
        {
          kind: 'hook',
          file,
          at: ['hooks'],
          format: hookFormat,
          takesCopies: true,
          switches: ({ value }) => [
            ...inList(
              ['hooksConfig', 'disabled'],
              (value as Table).name ?? (value as Table).command,
            ),
            { file, at: ['hooksConfig', 'enabled'], off: false, isBroad: true },
          ],
        },
        ...(project ? [] : [extensions]),
        {
          kind: 'subagent',
          folder: join(folder, 'agents'),
          files: /\.md$/,
          namedInside: true,
          switches: ({ name }) => [
            { file, at: ['agents', 'overrides', name, 'enabled'], off: false },
          ],
        },
        { kind: 'settings', file },
        { kind: 'rules', file: join(project ?? folder, 'GEMINI.md') },
      ];
    },
  };
}
