import { z } from 'zod';
import type { Table } from '#documents';
import type { PortableServer } from '#protocol';
import type { ServerFormat } from './declaration.js';

export const Words = z.record(z.string(), z.coerce.string()).default({});

/** The `mcpServers` entry that several agents share. */
const Entry = z.looseObject({
  type: z.enum(['stdio', 'http', 'sse']).optional(),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  url: z.string().optional(),
  env: Words,
  headers: Words,
});

export const mcpServersFormat: ServerFormat = {
  read(entry) {
    const { type, command, args, url, env, headers, disabled: _, ...extra } = Entry.parse(entry);
    const transport = type ?? transportTo(url);
    const words = command ? [command, ...args] : [];
    return { kind: 'mcp', transport, command: words, url, env, headers, extra };
  },
  write: ({ transport, command: [command, ...args], url, env, headers }) =>
    filled({ type: url && transport, command, args, url, env, headers }),
};

/** For an entry that does not say, since its agent tries both ways of reaching an address. */
export function transportTo(url: string | undefined): PortableServer['transport'] {
  return !url ? 'stdio' : /\/sse\/?(\?|$)/.test(url) ? 'sse' : 'http';
}

/** Without the members that say nothing. */
export function filled(entry: Table): Table {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => !isEmpty(value)));
}

/** Rewrites each text in which a variable can stand. */
export function respelled(
  server: PortableServer,
  respell: (text: string) => string,
): PortableServer {
  const each = (words: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(words).map(([name, text]) => [name, respell(text)]));
  const { command, url, env, headers } = server;
  return {
    ...server,
    command: command.map(respell),
    url: url && respell(url),
    env: each(env),
    headers: each(headers),
  };
}

/** Names that an agent spells the portable way. */
export function unchanged(names: string): Record<string, string> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, name]));
}
