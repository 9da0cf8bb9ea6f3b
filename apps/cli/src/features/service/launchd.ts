import { rm } from 'node:fs/promises';
import { build } from 'plist';
import { expandHome, writePrivate } from '#config';
import { outputOf, poll, succeeds } from '#processes';
import { commandOf, type Service, type Supervisor } from './service.js';

/** Services run in the login session, since that is where agents can read their keys from the keychain. */
const domain = (): string => `gui/${process.getuid!()}`;

export const launchd: Supervisor = {
  async install(service) {
    await writePrivate(plistPath(service), plistFor(service));
    return 'It starts whenever you log in to this Mac.';
  },
  uninstall: (service) => rm(plistPath(service), { force: true }),
  async start(service) {
    await outputOf(['launchctl', 'bootstrap', domain(), plistPath(service)]);
  },
  async stop(service) {
    await outputOf(['launchctl', 'bootout', `${domain()}/${service.name}`]);
    await poll(30_000, async () => !(await launchd.isRunning(service)));
  },
  isRunning: ({ name }) => succeeds(['launchctl', 'print', `${domain()}/${name}`]),
};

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
