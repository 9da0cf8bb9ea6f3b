import { rm } from 'node:fs/promises';
import { build } from 'plist';
import { expandHome, writePrivate } from '#config';
import { outputOf, poll, succeeds } from '#processes';
import { detached } from './detached.js';
import { commandOf, type Service, type Supervisor } from './service.js';

/** Services run in the login session, since that is where agents can read their keys from the keychain. */
const domain = (): string => `gui/${process.getuid!()}`;

/** That session does not exist on a Mac that is reached only over SSH. */
export function hasDesktop(): Promise<boolean> {
  return succeeds(['launchctl', 'print', domain()]);
}

/** Whenever nobody is logged in at the desktop, a detached process stands in. */
export const launchd: Supervisor = {
  async install(service) {
    await writePrivate(plistPath(service), plistFor(service));
    return 'It starts whenever you log in to this Mac.';
  },
  uninstall: (service) => rm(plistPath(service), { force: true }),
  async start(service) {
    if (!(await hasDesktop())) return detached.start(service);
    await outputOf(['launchctl', 'bootstrap', domain(), plistPath(service)]);
  },
  async stop(service) {
    if (await isLoaded(service)) {
      await outputOf(['launchctl', 'bootout', `${domain()}/${service.name}`]);
      await poll(30_000, async () => !(await isLoaded(service)));
    }
    await detached.stop(service);
  },
  isRunning: async (service) => (await isLoaded(service)) || detached.isRunning(service),
};

function isLoaded({ name }: Service): Promise<boolean> {
  return succeeds(['launchctl', 'print', `${domain()}/${name}`]);
}

export function plistFor(service: Service): string {
  return build({
    Label: service.name,
    ProgramArguments: commandOf(service),
    EnvironmentVariables: service.env,
    StandardOutPath: service.logPath,
    StandardErrorPath: service.logPath,
    RunAtLoad: true,
    KeepAlive: true,
    // Without this, launchd ends what the host-agent started along with it.
    AbandonProcessGroup: true,
  });
}

function plistPath({ name }: Service): string {
  return expandHome(`~/Library/LaunchAgents/${name}.plist`);
}
