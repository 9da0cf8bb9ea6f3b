import { basename } from 'node:path';
import type { HookFormat, ServerFormat } from '#agents';
import type { Table } from '#documents';
import type { PortableHook, PortableServer } from '#features/extensions';
import { Refusal } from '#phrases';
import { MASK } from '#secrets';
import { maskSecrets, withoutSecrets, type Substitute } from './secrets.js';
import { Withholding } from './withholding.js';

const PROJECT = 'AGENTMESH_PROJECT_DIR';
/** These only label a hook. */
const LABELS = ['name', 'description', 'statusMessage'];
const LAUNCHER = /^(-.*|\w+=.*|(ba|z)?sh|env|exec|node|npx|bunx?|deno|python[\d.]*|uvx?|run|ruby)$/;

/** Gives nothing for an entry that is not a server. */
export function portableServer(
  name: string,
  entry: unknown,
  format: ServerFormat,
): PortableServer | undefined {
  let server: PortableServer;
  try {
    server = format.read(entry);
  } catch {
    return undefined;
  }
  if (!server.url && server.command.length === 0) return undefined;
  const ownNames = Object.keys(server.env);
  return withoutSecrets(server, asVariables(name, ownNames));
}

/** Gives nothing for a hook that runs no command. `shared` is its group, with the matcher. */
export function portableHook(
  event: string,
  shared: Table,
  { type = 'command', command, timeout, ...handler }: Table,
  format: HookFormat,
): PortableHook | undefined {
  if (type !== 'command' || typeof command !== 'string') return undefined;
  const { matcher = '', hooks: _, ...group } = shared;
  const named = matcher === '' || matcher === '*' ? [] : String(matcher).split('|');
  const matches = named.flatMap((each) => portableName(format.matches, each) ?? []);
  const isKnown = matches.length === named.length;
  const variable = asVariables('hook', []);
  // The shell expands nothing between single quotes.
  const inShell: Substitute = (secret) =>
    isInSingleQuotes(secret.before) ? `'"${variable(secret)}"'` : variable(secret);
  const fields = Object.entries(handler).filter(([key]) => !LABELS.includes(key));
  const extra = { ...group, ...(!isKnown && { matcher }), ...Object.fromEntries(fields) };
  const { projectVariable = PROJECT } = format;
  return {
    kind: 'hook',
    event: portableName(format.events, event) ?? event,
    matches: isKnown ? matches : [],
    command: withoutSecrets(command, inShell).replaceAll(projectVariable, PROJECT),
    timeoutMs: typeof timeout === 'number' ? timeout * format.timeoutUnitMs : undefined,
    extra: withoutSecrets(extra, variable),
  };
}

/** Gives the content as it may leave this host: each argument that may be a secret has become a variable too. */
export function withholdArguments<Content extends PortableServer | PortableHook>(
  name: string,
  content: Content,
  kept: string[] = [],
): Content {
  const variable = asVariables(content.kind === 'hook' ? 'hook' : name, []);
  const substitute = (place: string): string =>
    variable({ name: `argument_${place}`, value: '', before: '' });
  return new Withholding(substitute, kept).entry(content);
}

export function isWithheld(variable: string): boolean {
  return variable.includes('_ARGUMENT_');
}

/** `isNative` means that it comes from the same agent, which understands all of it. */
export function writtenHook(
  { event, matches, command, timeoutMs, extra }: PortableHook,
  format: HookFormat,
  isNative: boolean,
): { event: string; group: Table; handler: Table } {
  const own = (names: HookFormat['events'], name: string): string | undefined =>
    Object.hasOwn(names, name) ? names[name] : undefined;
  const ownEvent = own(format.events, event) ?? (isNative ? event : undefined);
  if (!ownEvent) throw new Refusal('extension-no-event', { event });
  const { matcher: raw, sequential, ...fields } = extra;
  const unknown = matches.find((name) => !own(format.matches, name));
  if (unknown || (raw && !isNative))
    throw new Refusal('extension-no-matcher', { matcher: unknown ?? JSON.stringify(raw) });
  assertUnderstood(extra, isNative);
  if (command.includes(PROJECT) && !format.projectVariable)
    throw new Refusal('extension-no-project-variable');
  const handler = {
    ...fields,
    type: 'command',
    command: command.replaceAll(PROJECT, format.projectVariable!),
    ...(timeoutMs && { timeout: Math.ceil(timeoutMs / format.timeoutUnitMs) }),
  };
  const matcher = raw ?? matches.map((name) => format.matches[name]).join('|');
  const group = { ...(!!matcher && { matcher }), ...(!!sequential && { sequential }) };
  return { event: ownEvent, group: { ...group, hooks: [handler] }, handler };
}

export function assertUnderstood(extra: Table, isNative: boolean): void {
  const fields = Object.keys(extra).join(', ');
  if (fields && !isNative) throw new Refusal('extension-no-field', { fields });
}

/** A hook has no name of its own, so it goes by its event and its program: `Stop:notify.sh`. */
export function hookName(event: string, { type, command }: Table, format: HookFormat): string {
  const words = new Withholding()
    .command(maskSecrets(String(typeof command === 'string' ? command : type)))
    .replace(/["']/g, '')
    .split(/[\s;|&]+/);
  const program = words.map((word) => (word.includes('=') ? word : basename(word)));
  const name = program.find((word) => word && word !== MASK && !LAUNCHER.test(word)) ?? 'command';
  return `${portableName(format.events, event) ?? event}:${name.slice(0, 60)}`;
}

export function variablesIn(portable: object | undefined): string[] {
  const names = [...JSON.stringify(portable ?? '').matchAll(/\$\{(\w+)/g)].map(([, name]) => name!);
  return [...new Set(names)].filter((name) => name !== PROJECT && name !== 'HOME');
}

function portableName(names: HookFormat['events'], own: string): string | undefined {
  return Object.keys(names).find((name) => names[name] === own);
}

/** A secret that was a variable keeps its name. Any other is named after what it belongs to. */
function asVariables(owner: string, ownNames: string[]): Substitute {
  const values = new Map<string, string>();
  return ({ name, value }) => {
    const isVariable = ownNames.includes(name) || /^[A-Z_][A-Z\d_]*$/.test(name);
    const base = isVariable
      ? name.replace(/\W/g, '_')
      : `${owner}_${name}`
          .toUpperCase()
          .replace(/[^A-Z\d]+/g, '_')
          .replace(/^\d/, '_$&');
    let variable = base;
    for (let count = 2; (values.get(variable) ?? value) !== value; count++)
      variable = `${base}_${count}`;
    values.set(variable, value);
    return `\${${variable}}`;
  };
}

function isInSingleQuotes(before: string): boolean {
  return before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/gs, '').match(/["']/)?.[0] === "'";
}
