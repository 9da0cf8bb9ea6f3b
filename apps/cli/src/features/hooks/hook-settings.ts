import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { OUR_HOOK, type AgentAdapter, type Hooks } from '#agents';
import { Home, readState, writeState } from '#config';
import { Document, readEditable } from '#documents';
import { Refusal } from '#phrases';
import { shellQuoted, writeLauncher } from '#processes';
import { AgentFolders } from '../../../../host-agent/src/core/sessions/agent-folders.js';
import { installedAgents } from '../../core/installed-agents.js';
import { print } from '../../core/output.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';
import { withoutStatusLine, withStatusLine } from './status-line.js';

/** This keeps what each file held before the hook was added and after. Null means that it did not exist. */
type Undo = Record<string, { before: string | null; after: string }>;

const home = new Home();

export function install(): Promise<void> {
  return forEachAgent(async (name, hooks, path, undo) => {
    const launcher = await writeLauncher(home);
    const command = [launcher, 'hooks', 'call', name, home.root].map(shellQuoted).join(' ');
    const before = withoutHook(path, hooks, undo);
    const copies = join(home.host('status-lines'), name);
    const after = withHook(path, before, hooks, command, copies);
    undo[path] = { before, after };
    await writeState(home.host('hooks.json'), undo);
    mkdirSync(dirname(path), { recursive: true });
    if (hooks.statusLine) mkdirSync(copies, { recursive: true, mode: 0o700 });
    if ('lists' in hooks && hooks.script)
      await writeFileAtomic(hooks.script.path(), hooks.script.content());
    await writeFileAtomic(path, after);
    const when = hooks.neededIn
      ? 'Sessions started from now on have it.'
      : 'Running sessions pick it up in a few seconds.';
    const also = hooks.statusLine ? ' It also reads quotas from the input of the status line.' : '';
    return `${name}: the hook is in ${path}. ${when}${also}`;
  });
}

export function remove(): Promise<void> {
  return forEachAgent(async (name, hooks, path, undo) => {
    const text = withoutHook(path, hooks, undo);
    if ('lists' in hooks && hooks.script) rmSync(hooks.script.path(), { force: true });
    rmSync(join(home.host('status-lines'), name), { force: true, recursive: true });
    if (text === read(path)) return `${name}: ${path} has no hook of agentmesh's.`;
    if (text === null) rmSync(path);
    else await writeFileAtomic(path, text);
    delete undo[path];
    await writeState(home.host('hooks.json'), undo);
    return `${name}: the hook is out of ${path}.`;
  });
}

/** One agent's failure does not keep the others from being changed. */
async function forEachAgent(
  change: (name: string, hooks: Hooks, path: string, undo: Undo) => Promise<string>,
): Promise<void> {
  await assertNotBeneathWorker();
  const undo = readState<Undo>(home.host('hooks.json')) ?? {};
  const failures: string[] = [];
  const done = new Set<string>();
  for (const { name, hooks } of await presentAgents()) {
    // Two of an agent's folders may have one file of settings.
    if (!hooks || done.has(hooks.path())) continue;
    done.add(hooks.path());
    await change(name, hooks, hooks.path(), undo).then(print, (error: Error) =>
      failures.push(`${name}: ${error.message}`),
    );
  }
  if (failures.length > 0) throw new Error(failures.join(' '));
}

/** An agent that has never run has no folder yet, and one that has may not be found by the shell. */
async function presentAgents(): Promise<AgentAdapter[]> {
  const installed = await installedAgents().catch(() => []);
  return new AgentFolders(home).adapters.filter(
    ({ name, hooks }) =>
      !hooks?.neededIn ||
      [hooks.neededIn(), dirname(hooks.path())].some((path) => existsSync(path)) ||
      installed.some(({ adapter }) => adapter.name === name),
  );
}

function withHook(
  path: string,
  text: string | null,
  hooks: Hooks,
  command: string,
  copies: string,
): string {
  if ('content' in hooks) return hooks.content();
  const settings = hooks.lists.reduce(
    (rest, list) => rest.edited({ at: [...list, -1], value: hooks.entry(command) }),
    new Document(path, text ?? ''),
  );
  return (hooks.statusLine ? withStatusLine(settings, hooks.statusLine, copies) : settings).text;
}

/** The file gets back its very bytes if nothing else has changed since; otherwise only our entry goes. */
function withoutHook(path: string, hooks: Hooks, undo: Undo): string | null {
  const text = read(path);
  if (text === undo[path]?.after) return undo[path].before;
  if (!text?.trim()) return text;
  if ('content' in hooks) return OUR_HOOK.test(text) ? null : text;
  const own = hooks.statusLine
    ? withoutStatusLine(new Document(path, text), hooks.statusLine).text
    : text;
  return hooks.lists.reduce((rest, list) => withoutEntry(path, rest, list), own);
}

function withoutEntry(path: string, text: string, list: readonly string[]): string {
  const settings = new Document(path, text);
  const entries = settings.get(list) ?? [];
  if (!Array.isArray(entries)) throw new Refusal('document-uneditable', { path });
  const isOurs = (entry: unknown): boolean => OUR_HOOK.test(JSON.stringify(entry));
  return entries.reduceRight<Document>(
    (rest, entry, index) => (isOurs(entry) ? rest.edited({ at: [...list, index] }) : rest),
    settings,
  ).text;
}

function read(path: string): string | null {
  return readEditable(path) ?? null;
}
