import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import { adapters } from '#agents';
import { expandHome, Home, readState, SettingsFile, writeState } from '#config';
import { Refusal } from '#phrases';
import { poll, writeLauncher } from '#processes';
import { savedEnrolment } from '../../../../host-agent/src/enrolment.js';
import { PARTS, type Part } from '../../core/parts.js';
import { assertNotBeneathWorker } from '../../core/worker-guard.js';
import { problemOf, isRunning } from '../health/checks.js';
import { detached } from './detached.js';
import { hasDesktop, launchd } from './launchd.js';
import type { Service } from './service.js';
import { hasSystemd, systemd } from './systemd.js';

const SUPERVISORS = { systemd, launchd, detached };
const START_TIMEOUT_MS = 20_000;
const LOG_BYTES = 10e6;
/** These variables find the agents, their tmux server and the network. The rest may be secrets, or one terminal's. */
const KEPT =
  /^(PATH|HOME|USER|LOGNAME|SHELL|LANG|LC_\w+|TZ|TMPDIR|TMUX_TMPDIR|XDG_(CONFIG|DATA)_HOME|NODE_EXTRA_CA_CERTS|(https?|all|no)_proxy|AGENTMESH_\w+)$/i;

const home = new Home();

export function installedParts(): Part[] {
  return (Object.keys(PARTS) as Part[]).filter((part) => existsSync(recordPath(part)));
}

export function installedServices(): Service[] {
  return installedParts().map((part) => readState<Service>(recordPath(part))!);
}

/** Gives the one that was named, or else all. */
export function installed(part?: Part): Service[] {
  const services = installedServices().filter((each) => each.part === (part ?? each.part));
  if (services.length === 0)
    throw new Error(
      `No ${part ? `${part} ` : ''}service is installed. Run \`agentmesh service install${part ? ` ${part}` : ''}\`.`,
    );
  return services;
}

/** Installing again takes up the present PATH and version. */
export async function install(part = usualPart()): Promise<string> {
  await assertNotBeneathWorker();
  new SettingsFile(home.settings).read();
  if (part === 'host' && !savedEnrolment(home)) throw new Refusal('not-enrolled');
  const rival = installedParts().find(
    (each) => each !== part && ![each, part].includes('im') && [each, part].includes('up'),
  );
  if (rival)
    throw new Error(
      `The ${rival} service covers the same ground. First run \`agentmesh service uninstall ${rival}\`.`,
    );
  if (installedParts().includes(part)) await uninstall(installed(part)[0]!);
  await assertNotRunning(part);

  const service = await define(part);
  await writeLauncher(home);
  await writeState(recordPath(part), service);
  const lifetime = await SUPERVISORS[service.supervisor].install(service);
  return `${await start(service)} ${lifetime}`;
}

export async function uninstall(service: Service): Promise<string> {
  await stop(service);
  await SUPERVISORS[service.supervisor].uninstall(service);
  rmSync(recordPath(service.part));
  return `${titleOf(service)} is uninstalled.`;
}

export async function start(service: Service): Promise<string> {
  const { part, logPath } = service;
  const supervisor = SUPERVISORS[service.supervisor];
  if (!(await supervisor.isRunning(service))) {
    await assertNotRunning(part);
    if ((statSync(logPath, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES)
      renameSync(logPath, `${logPath}.1`);
    // A newer agentmesh may have been installed under another Node.
    await writeLauncher(home);
    await supervisor.start(service);
  }
  if (await poll(START_TIMEOUT_MS, async () => !(await problemOf(part))))
    return `${titleOf(service)} is running.`;
  throw new Error(
    `${titleOf(service)} was started, but ${await problemOf(part)}. See \`agentmesh service logs ${part}\`.`,
  );
}

export async function stop(service: Service): Promise<string> {
  await assertNotBeneathWorker();
  const supervisor = SUPERVISORS[service.supervisor];
  // One that is between two attempts to start is not "running" to systemd, and must stop all the same.
  if (supervisor === systemd || (await supervisor.isRunning(service)))
    await supervisor.stop(service);
  return `${titleOf(service)} is stopped.`;
}

export async function restart(service: Service): Promise<string> {
  await stop(service);
  return start(service);
}

export async function status(service: Service): Promise<{
  part: Part;
  supervisor: string;
  state: 'running' | 'stopped' | 'failing';
  problem?: string;
}> {
  const { part, supervisor } = service;
  if (!(await SUPERVISORS[supervisor].isRunning(service)))
    return { part, supervisor, state: 'stopped' };
  const problem = await problemOf(part);
  return { part, supervisor, state: problem ? 'failing' : 'running', problem };
}

export async function logs(service: Service, lines: number, follow?: boolean): Promise<void> {
  const own = SUPERVISORS[service.supervisor].logs?.(service);
  const flags = ['-n', String(lines), ...(follow ? ['-f'] : [])];
  const [file, ...args] = own ? [...own, ...flags] : ['tail', ...flags, service.logPath];
  await once(spawn(file!, args, { stdio: 'inherit' }), 'exit');
}

function usualPart(): Part {
  const enrolment = savedEnrolment(home);
  return enrolment && !enrolment.local ? 'host' : 'up';
}

async function define(part: Part): Promise<Service> {
  const isUsualHome = home.root === expandHome('~/.agentmesh');
  const suffix = isUsualHome
    ? ''
    : `-${createHash('sha256').update(home.root).digest('hex').slice(0, 6)}`;
  // Only the relay goes by a token in its environment. For the others it is a person's, or used up.
  const isKept = (name: string): boolean =>
    (KEPT.test(name) && (part === 'im' || !name.startsWith('AGENTMESH_TOKEN'))) ||
    adapters.some(({ storage }) => storage?.variables[name]);
  return {
    part,
    name: `agentmesh-${part}${suffix}`,
    supervisor: await availableSupervisor(),
    program: [home.launcher],
    env: Object.assign(
      Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name))),
      { AGENTMESH_HOME: home.root, AGENTMESH_SERVICE: part },
    ) as Service['env'],
    logPath: home.service(`${part}.log`),
  };
}

async function availableSupervisor(): Promise<Service['supervisor']> {
  if (process.platform === 'darwin') return (await hasDesktop()) ? 'launchd' : 'detached';
  return (await hasSystemd()) ? 'systemd' : 'detached';
}

async function assertNotRunning(part: Part): Promise<void> {
  if (await isRunning(part))
    throw new Error(
      `\`agentmesh ${PARTS[part].join(' ')}\` or its like is already running from ${home.root}. Stop that first.`,
    );
}

function titleOf({ part, supervisor }: Service): string {
  return `The ${part} service (${supervisor})`;
}

function recordPath(part: Part): string {
  return home.service(`${part}.json`);
}
