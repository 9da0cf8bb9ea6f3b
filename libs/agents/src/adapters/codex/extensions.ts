import { join } from 'node:path';
import { z } from 'zod';
import { isTable } from '#documents';
import { phrase, Refusal } from '#phrases';
import type {
  Extensions,
  HookFormat,
  HookTable,
  Item,
  ServerFormat,
  Switch,
} from '../../contract/index.js';
import {
  assertNoVariable,
  sameNames,
  StringMap,
  withoutEmpty,
} from '../../shared/extensions/formats.js';
import { sharedRules, sharedSkills } from '../../shared/extensions/shared-locations.js';
import { codexFolder } from './settings.js';

const Server = z.looseObject({
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: StringMap,
  env_vars: z.array(z.string()).default([]),
  url: z.string().optional(),
  bearer_token_env_var: z.string().optional(),
  http_headers: StringMap,
  env_http_headers: StringMap,
});

/** Codex expands nothing. It can only pass a variable on whole, in fields made for that. */
const format: ServerFormat = {
  read(entry) {
    const { command, args, env, env_vars, url, enabled: _, ...rest } = Server.parse(entry);
    const { bearer_token_env_var: bearer, http_headers, env_http_headers, ...extra } = rest;
    const references = (pairs: string[][]): object =>
      Object.fromEntries(pairs.map(([name, variable = name]) => [name, `\${${variable}}`]));
    return {
      kind: 'mcp',
      transport: url ? 'http' : 'stdio',
      command: command ? [command, ...args] : [],
      url,
      env: { ...references(env_vars.map((name) => [name])), ...env },
      headers: {
        ...http_headers,
        ...references(Object.entries(env_http_headers)),
        ...(bearer && { Authorization: `Bearer \${${bearer}}` }),
      },
      extra,
    };
  },
  write({ transport, command: [command, ...args], url, ...server }) {
    if (transport === 'sse') throw new Refusal('extension-no-transport', { transport });
    const [env, headers] = [new Map(Object.entries(server.env)), Object.entries(server.headers)];
    const passed = [...env.keys()].filter((name) => env.get(name) === `\${${name}}`);
    for (const name of passed) env.delete(name);
    const [literal, named] = [new Map<string, string>(), new Map<string, string>()];
    let bearer: string | undefined;
    for (const [name, text] of headers) {
      const [, scheme, variable] = /^(Bearer )?\$\{(\w+)\}$/.exec(text) ?? [];
      if (variable && !scheme) named.set(name, variable);
      else if (variable && /^authorization$/i.test(name)) bearer = variable;
      else literal.set(name, text);
    }
    const entry = withoutEmpty({
      command,
      args,
      env: Object.fromEntries(env),
      env_vars: passed,
      url,
      bearer_token_env_var: bearer,
      http_headers: Object.fromEntries(literal),
      env_http_headers: Object.fromEntries(named),
    });
    assertNoVariable(entry, server.extra);
    return entry;
  },
};

const hookFormat: HookFormat = {
  events: sameNames(
    `PreToolUse PostToolUse PermissionRequest UserPromptSubmit Stop SessionStart SessionEnd
     SubagentStart SubagentStop PreCompact`,
  ),
  matches: sameNames('Bash Edit Write startup resume clear compact manual auto'),
  timeoutUnitMs: 1000,
  switchesByPlace: true,
  caution: phrase('extension-hook-review'),
};

const userConfig = (): string => join(codexFolder(process.env), 'config.toml');

function hooksIn(file: string): HookTable {
  const switches = ({ at: [, event, group, , handler] }: Item): Switch[] => {
    const label = String(event).replace(/\B[A-Z]/g, '_$&');
    const key = [file, label.toLowerCase(), group, handler].join(':');
    return [{ file: userConfig(), at: ['hooks', 'state', key, 'enabled'], off: false }];
  };
  return { kind: 'hook', file, at: ['hooks'], format: hookFormat, switches };
}

function skillSwitches({ name, path: folder }: Item): Switch[] {
  const path = join(folder, 'SKILL.md');
  const means = (rule: unknown): boolean =>
    isTable(rule) && rule.enabled === false && (rule.path === path || rule.name === name);
  return [
    { file: userConfig(), at: ['skills', 'config'], listed: { path, enabled: false }, means },
  ];
}

/** Codex 0.177.4 writes these (`codex mcp add`, `plugin add`) and loads them in a new session. */
export const codexExtensions: Extensions = {
  folder: () => codexFolder(process.env),
  locations(project) {
    const folder = project ? join(project, '.codex') : codexFolder(process.env);
    const file = join(folder, 'config.toml');
    const switches = ({ at }: Item): Switch[] => [{ file, at: [...at, 'enabled'], off: false }];
    const skills = { ...sharedSkills(project), switches: skillSwitches };
    return [
      { ...skills, folder: join(folder, 'skills'), owner: undefined, takesCopies: true },
      skills,
      { kind: 'mcp', file, at: ['mcp_servers'], format, takesCopies: true, switches },
      { ...hooksIn(join(folder, 'hooks.json')), takesCopies: true },
      hooksIn(file),
      { kind: 'plugin', file, at: ['plugins'], switches },
      { kind: 'subagent', folder: join(folder, 'agents'), files: /\.toml$/, namedInside: true },
      { kind: 'settings', file },
      ...(project
        ? sharedRules(project)
        : [{ kind: 'rules', file: join(folder, 'AGENTS.md') } as const]),
      { kind: 'rules', file: join(project ?? folder, 'AGENTS.override.md') },
      { kind: 'rules', folder: join(folder, 'rules'), files: /\.rules$/ },
      { kind: 'memory', folder: join(folder, 'memories'), files: /\.md$/ },
    ];
  },
};
