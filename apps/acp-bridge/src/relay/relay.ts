import { mkdirSync, rmSync } from 'node:fs';
import which from 'which';
import { alongside, findCredentials, HubClient, openSocket, type Credentials } from '#client';
import {
  expandHome,
  makeFolderFor,
  readState,
  SettingsFile,
  withoutOurVariables,
  writePrivate,
  writeState,
  type Home,
} from '#config';
import { createToken, listTokens } from '#features/tokens';
import { createLog } from '#log';
import { Refusal } from '#phrases';
import { supervise, writeLauncher } from '#processes';
import { lockFile } from '#sqlite';
import { attachmentsIn } from '../attachments.js';
import { CcConnectApi } from './cc-connect-api.js';
import { ccConnectConfig } from './cc-connect-config.js';

const log = createLog('im');

/** Runs cc-connect for the configured IMs, and hands it the hub's pushes, until the signal fires. */
export async function runRelay(home: Home, stopping: AbortSignal): Promise<void> {
  const { command, platforms } = new SettingsFile(home.settings).read().im;
  const names = Object.keys(platforms);
  if (names.length === 0) throw new Refusal('no-platforms');
  const program = which.sync(expandHome(command), { nothrow: true });
  if (!program) throw new Refusal('cc-connect-missing', { command });
  makeFolderFor(home.im('lock'));
  const unlock = lockFile(home.im('lock'));
  if (!unlock) throw new Refusal('relay-running', { home: home.root });

  const bridge = await bridgeCredentials(home);
  const [dataFolder, workFolder, path] = [
    home.im('data'),
    home.im('work'),
    home.im('cc-connect.toml'),
  ];
  mkdirSync(workFolder, { recursive: true });
  // A bridge that was killed in the middle of an exchange has not deleted what it was given.
  rmSync(attachmentsIn(workFolder), { recursive: true, force: true });

  await writePrivate(
    path,
    ccConnectConfig({
      platforms,
      bridge,
      launcher: await writeLauncher(home),
      dataFolder,
      workFolder,
    }),
  );

  const refused = new AbortController();
  const api = new CcConnectApi(dataFolder);
  const socket = openSocket(bridge, '/relays', (refusal) => refused.abort(refusal), {
    platforms: names,
  });
  socket.on('connect', () => log.info(`Relaying ${names.join(', ')} for ${bridge.url}.`));
  socket.on('connect_error', (error) => log.failure(`Still trying ${bridge.url}`, error));
  socket.on(
    'disconnect',
    (why) => why === 'io server disconnect' && refused.abort(new Refusal('token-invalid')),
  );
  socket.on('push', (push, ack) => {
    api.push(push).then(
      () => ack({ ok: true, value: null }),
      (error: unknown) => ack({ ok: false, reason: Refusal.reasonFor(error) }),
    );
  });

  // The bridge gets its own token from the configuration, and must never see a person's.
  const env = withoutOurVariables(process.env);
  await supervise(
    program,
    ['--config', path],
    env,
    log,
    AbortSignal.any([stopping, refused.signal]),
  );
  socket.close();
  unlock();
  refused.signal.throwIfAborted();
}

/** A bridge token that was given comes first, then the one made earlier. Only an admin can make a new one. */
async function bridgeCredentials(home: Home): Promise<Credentials> {
  const given = findCredentials(home);
  if (given.token.startsWith('am_bridge_')) return given;
  const saved = readState<{ id: string; token: string }>(home.im('bridge.json'));
  const hub = new HubClient(given);
  const isStillGood = saved && (await hub.call(listTokens)).some(({ id }) => id === saved.id);
  const made = isStillGood ? saved : await hub.call(createToken, { kind: 'bridge' });
  await writeState(home.im('bridge.json'), made);
  return alongside(given, made.token);
}
