import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { callHostAgent } from '#client';
import { expandHome, Home, SettingsFile, WORKSPACE_NAME, workspacesOf } from '#config';
import { Refusal } from '#phrases';
import { fold } from '#protocol';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';

const file = new SettingsFile(new Home().settings);

export function all(): Record<string, string> {
  return workspacesOf(file.read().host);
}

export async function add(directory: string, given?: string): Promise<string> {
  const path = resolve(expandHome(directory));
  const name = given || basename(path).replace(/\s+/g, '-');
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('directory-missing', { path });
  if (!WORKSPACE_NAME.test(name))
    throw new Error(
      `"${name}" cannot be a name. Use one word without a slash, and give it before the directory.`,
    );
  const taken = nameLike(name);
  if (taken && all()[taken] !== path)
    throw new Error(
      `${taken} already names ${all()[taken]}. Remove it first, or choose another name.`,
    );
  await save({ ...all(), [taken ?? name]: path });
  return `${name} is ${path}. From a chat: run HOST ${name} PROMPT`;
}

export async function remove(given: string): Promise<string> {
  const name = nameLike(given);
  if (!name)
    throw new Error(`There is no workspace ${given}. \`agentmesh workspaces list\` shows them.`);
  const { [name]: _removed, ...others } = all();
  await save(others);
  return `${name} is no longer a workspace.`;
}

function nameLike(given: string): string | undefined {
  return Object.keys(all()).find((name) => fold(name) === fold(given));
}

async function save(workspaces: Record<string, string>): Promise<void> {
  await assertNotBeneathWorker();
  await file.edit('host.workspaces', Object.keys(workspaces).length > 0 ? workspaces : undefined);
  await callHostAgent(new Home(), { settingsChanged: true });
}
