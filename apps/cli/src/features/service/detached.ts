import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { homedir } from 'node:os';
import { Home, readState, writeState } from '#config';
import { createLog } from '#log';
import { outputOf, poll, processes, shellQuoted, signalUnlessGone, supervise } from '#processes';
import { stopSignal } from '../../core/signals.js';
import { commandOf, type Service, type Supervisor } from './service.js';

const STOP_TIMEOUT_MS = 40_000;
const home = new Home();

/** Where the system has no supervisor, `agentmesh service keep` is one, in a session of its own. */
export const detached: Supervisor = {
  async install(service) {
    const start = [
      'env',
      `AGENTMESH_HOME=${home.root}`,
      ...service.program,
      'service',
      'start',
      service.part,
    ];
    const line = `@reboot ${start.map(shellQuoted).join(' ').replaceAll('%', '\\%')}`;
    return (await setCronLine(service, line))
      ? 'It runs through logout, and cron starts it after a reboot.'
      : 'It runs through logout. With no cron to use here, run `agentmesh service start` after a reboot.';
  },
  async uninstall(service) {
    await setCronLine(service, undefined);
  },
  async start(service) {
    const [file, ...args] = service.program;
    const log = openSync(service.logPath, 'a', 0o600);
    const options = { env: service.env, cwd: homedir(), detached: true };
    const child = spawn(file!, [...args, 'service', 'keep', service.part], {
      ...options,
      stdio: ['ignore', log, log],
    });
    await once(child, 'spawn');
    child.unref();
    const started = (await processes.inspect([child.pid!])).get(child.pid!);
    await writeState(keeperPath(service), { pid: child.pid, start: started?.start });
  },
  async stop(service) {
    const pid = await keeperOf(service);
    if (pid) signalUnlessGone(pid, 'SIGTERM');
    await poll(STOP_TIMEOUT_MS, async () => !(await keeperOf(service)));
  },
  isRunning: async (service) => !!(await keeperOf(service)),
};

export function keep(service: Service): Promise<void> {
  const [file, ...args] = commandOf(service);
  return supervise(file!, args, service.env, createLog('service'), stopSignal());
}

/** The start time is compared too, since after a reboot its pid may be anybody's. */
async function keeperOf(service: Service): Promise<number | undefined> {
  const { pid, start } = readState<{ pid: number; start?: string }>(keeperPath(service)) ?? {};
  return pid && start && (await processes.inspect([pid])).get(pid)?.start === start
    ? pid
    : undefined;
}

function keeperPath({ part }: Service): string {
  return home.service(`${part}.keeper.json`);
}

/** Gives false if this account cannot use cron. */
async function setCronLine({ name }: Service, line: string | undefined): Promise<boolean> {
  const mark = ` # ${name}`;
  // Any other failure to read it must not be taken for an empty table, which would then replace it.
  const table = await outputOf(['crontab', '-l']).catch(({ message }: Error) =>
    /no crontab for/.test(message) ? '' : undefined,
  );
  if (table === undefined) return false;
  const others = (table.match(/.*\n|.+/g) ?? [])
    .filter((each) => !each.trimEnd().endsWith(mark))
    .join('');
  return outputOf(['crontab', '-'], (line ? `${line}${mark}\n` : '') + others).then(
    () => true,
    () => false,
  );
}
