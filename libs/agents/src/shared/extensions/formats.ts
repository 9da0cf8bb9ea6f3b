import { z } from 'zod';
import type { Table } from '#documents';
import type { PortableServer } from '#features/extensions';
import { Refusal } from '#phrases';
import type { ServerFormat } from '../../contract/index.js';

export const StringMap = z.record(z.string(), z.coerce.string()).default({});

/** Several agents share this form of `mcpServers` entry. */
const Entry = z.looseObject({
  type: z.enum(['stdio', 'http', 'sse']).optional(),
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  url: z.string().optional(),
  env: StringMap,
  headers: StringMap,
});

export const mcpServersFormat: ServerFormat = {
  read(entry) {
    const { type, command, args, url, env, headers, disabled: _, ...extra } = Entry.parse(entry);
    const transport = type ?? transportTo(url);
    const words = command ? [command, ...args] : [];
    return { kind: 'mcp', transport, command: words, url, env, headers, extra };
  },
  write: ({ transport, command: [command, ...args], url, env, headers }) =>
    withoutEmpty({ type: url && transport, command, args, url, env, headers }),
};

/** Guesses the transport of an entry that names none, whose agent tries both ways to an address. */
export function transportTo(url: string | undefined): PortableServer['transport'] {
  return !url ? 'stdio' : /\/sse\/?(\?|$)/.test(url) ? 'sse' : 'http';
}

/** Drops the members that are undefined or empty. */
export function withoutEmpty(entry: Table): Table {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => !isEmpty(value)));
}

/** Rewrites each text in which a variable can stand. */
export function mapTexts(
  server: PortableServer,
  rewrite: (text: string) => string,
): PortableServer {
  const each = (words: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(words).map(([name, text]) => [name, rewrite(text)]));
  const { command, url, env, headers } = server;
  return {
    ...server,
    command: command.map(rewrite),
    url: url && rewrite(url),
    env: each(env),
    headers: each(headers),
  };
}

/** Maps each name to itself, for an agent that spells it the portable way. */
export function sameNames(names: string): Record<string, string> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, name]));
}

/** Refuses an entry that still holds a portable `${NAME}`, which its agent would not expand. */
export function assertNoVariable(entry: Table, extra: unknown): void {
  const [, variable] = /\$\{(\w+)/.exec(JSON.stringify([entry, extra])) ?? [];
  if (variable) throw new Refusal('extension-no-variable', { variable });
}
