import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { Extensions, Item, Location, ServerFormat, Switch } from '../../contract/index.js';
import {
  assertNoVariable,
  mapTexts,
  StringMap,
  transportTo,
  withoutEmpty,
} from '../../shared/extensions/formats.js';
import { sharedRules, sharedSkills } from '../../shared/extensions/shared-locations.js';
import { configFolder } from './paths.js';

const Server = z.looseObject({
  type: z.enum(['local', 'remote']),
  command: z.array(z.string()).default([]),
  url: z.string().optional(),
  environment: StringMap,
  headers: StringMap,
});

const format: ServerFormat = {
  read(entry) {
    const { type, command, url, environment, headers, enabled: _, ...extra } = Server.parse(entry);
    const transport = type === 'local' ? 'stdio' : transportTo(url);
    return mapTexts(
      { kind: 'mcp', transport, command, url, env: environment, headers, extra },
      (text) => text.replace(/\{env:(\w+)\}/g, '$${$1}'),
    );
  },
  write(server) {
    const { command, url, env, headers } = mapTexts(server, (text) =>
      text.replace(/\$\{(\w+)\}/g, '{env:$1}'),
    );
    // A remote server is tried over HTTP and then over SSE, so both are written alike.
    const entry = withoutEmpty({
      type: url ? 'remote' : 'local',
      command,
      url,
      environment: env,
      headers,
    });
    assertNoVariable(entry, server.extra);
    return entry;
  },
};

/** These locations are what OpenCode 1.19.5 loads in a new session. It has plugins in place of hooks. */
export const openCodeExtensions: Extensions = {
  folder: () => configFolder(process.env),
  locations(project) {
    const folder = project ? join(project, '.opencode') : configFolder(process.env);
    const existing = [...new Set([project ?? folder, folder])]
      .flatMap((each) => [join(each, 'opencode.jsonc'), join(each, 'opencode.json')])
      .filter((file) => existsSync(file));
    const files = existing.length > 0 ? existing : [join(project ?? folder, 'opencode.json')];
    const skills = {
      ...sharedSkills(project),
      switches: ({ name }: Item): Switch[] =>
        files.flatMap((file) => [
          { file, at: ['permission', 'skill', name], off: 'deny' },
          { file, at: ['permission', 'skill'], off: 'deny', isBroad: true },
        ]),
    };
    return [
      { ...skills, folder: join(folder, 'skills'), owner: undefined, takesCopies: true },
      { ...skills, folder: join(folder, 'skill'), owner: undefined },
      skills,
      { ...skills, folder: join(project ?? homedir(), '.claude/skills'), owner: 'claude' },
      ...files.flatMap((file, index): Location[] => [
        { kind: 'settings', file },
        { kind: 'plugin', file, at: ['plugin'] },
        {
          kind: 'mcp',
          file,
          at: ['mcp'],
          format,
          takesCopies: index === 0 || undefined,
          switches: ({ at }) => [{ file, at: [...at, 'enabled'], off: false }],
        },
      ]),
      // It reads each folder under its plural name and under its singular.
      ...['s', ''].flatMap((ending): Location[] => [
        { kind: 'plugin', folder: join(folder, `plugin${ending}`), files: /\.[jt]s$/ },
        {
          kind: 'subagent',
          folder: join(folder, `agent${ending}`),
          files: /\.md$/,
          switches: ({ name }) =>
            files.map((file) => ({ file, at: ['agent', name, 'disable'], off: true })),
        },
      ]),
      ...(project
        ? sharedRules(project)
        : [{ kind: 'rules', file: join(folder, 'AGENTS.md') } as const]),
    ];
  },
};
