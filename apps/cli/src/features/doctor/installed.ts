import { readFileSync } from 'node:fs';
import { isHookInstalled, type AgentAdapter } from '#agents';
import { Document, readEditable } from '#documents';
import { outputOf } from '#processes';
import { VERSION } from '#protocol';
import { SERVER_NAME } from '../mcp/registration.js';
import { installedServices } from '../service/services.js';
import { absent, failed, ok, type Finding } from './finding.js';

/** Checks what agentmesh has put into the agent's settings. */
export async function checkInstalledIn(agent: AgentAdapter): Promise<Finding[]> {
  const findings = await Promise.all([
    checkHook(`${agent.name} hook`, agent),
    // Settings that cannot be read are not known to hold a registration at all.
    checkMcp(`${agent.name} mcp`, agent).catch(() => undefined),
  ]);
  return findings.filter((finding) => finding !== undefined);
}

export async function checkServices(): Promise<Finding[]> {
  return Promise.all(
    installedServices().map(({ part, supervisor, program, env }) =>
      checkProgram(
        `${part} service`,
        ['env', `PATH=${env.PATH}`, ...program],
        `kept by ${supervisor}`,
        `service install ${part}`,
      ),
    ),
  );
}

async function checkHook(check: string, { hooks }: AgentAdapter): Promise<Finding | undefined> {
  if (!hooks) return undefined;
  const remedy = 'Run `agentmesh hooks install`.';
  if (!isHookInstalled(hooks))
    return hooks.neededIn
      ? failed(check, 'Without it, its sessions can only be read.', remedy)
      : absent(check, 'Without it, requests can be answered only in tmux.', remedy);
  const path = hooks.path();
  const [, program] = /("(?:[^"\\\n]|\\.)*) hooks call \w+ /.exec(readFileSync(path, 'utf8')) ?? [];
  if (!program) return ok(check, path);
  const shell = ['/bin/sh', '-c', `${JSON.parse(`${program}"`) as string} "$1"`, 'sh'];
  return checkProgram(check, shell, path, 'hooks install');
}

async function checkMcp(
  check: string,
  { name, mcp, extensions }: AgentAdapter,
): Promise<Finding | undefined> {
  for (const location of (mcp && extensions?.locations()) ?? []) {
    if (location.kind !== 'mcp') continue;
    const { file, at, format } = location;
    const entry = new Document(file, readEditable(file) ?? '').get([...at, SERVER_NAME]);
    const command = entry ? format.read(entry).command : [];
    const program = command.slice(0, Math.max(command.indexOf('mcp'), 0));
    if (program.length > 0) return checkProgram(check, program, file, `mcp install ${name}`);
  }
  return undefined;
}

/** A stored command says nothing of whether what it names is still there, so it is run. */
async function checkProgram(
  check: string,
  program: string[],
  detail: string,
  installer: string,
): Promise<Finding> {
  const remedy = `Run \`agentmesh ${installer}\`.`;
  const version = await outputOf([...program, '--version']).catch(() => undefined);
  if (version === undefined)
    return failed(check, 'Its command no longer runs: Node or agentmesh has moved.', remedy);
  if (!version.includes(VERSION))
    return absent(check, `It runs another agentmesh, of version ${version.trim()}.`, remedy);
  // Version 0.1.0 stored the paths of Node and of this script, and not the launcher's.
  return program.some((word) => word.includes('agentmesh.js'))
    ? absent(check, 'It names one version of Node, and will stop at its upgrade.', remedy)
    : ok(check, detail);
}
