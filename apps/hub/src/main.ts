import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import type { Credentials } from '#client';
import { Home, LiveSettings, type Settings } from '#config';
import { Refusal } from '#phrases';
import { Endpoint } from './core/access/endpoint.js';
import { setUpLocalAccess } from './core/access/local-access.js';
import { Dispatcher } from './core/dispatch/dispatcher.service.js';
import { Browsers } from './core/http/browsers.service.js';
import { consoleFiles } from './core/http/console-files.js';
import { SocketAdapter } from './core/http/socket-adapter.js';
import { log } from './core/log.js';
import { lockHub } from './core/store/lock.js';
import { openStore } from './core/store/open-store.js';
import type { Restored } from './core/store/restore/restore.js';
import { FEATURES } from './features/index.js';
import { HubModule } from './hub.module.js';

export interface RunningHub extends Credentials {
  /** The first admin's name; `token` is theirs. */
  readonly admin: string;
  /** The address for other machines. */
  readonly publicUrl: string;
  stop(): Promise<void>;
}

/** Room for a 64 KB text in which every character is escaped. */
const BODY_LIMIT = '512kb';

/** `flags` take the place of the same settings. `prepare` runs before the hub counts as healthy. */
export async function startHub(
  home: Home,
  flags: Partial<Settings['hub']>,
  prepare?: (admin: Credentials) => Promise<void>,
): Promise<RunningHub> {
  const settings = new LiveSettings(home.settings, log.warn);
  const unlock = lockHub(home);
  const { database, watch, isNew } = openStore(home);
  const endpoint = await Endpoint.for(settings, flags, home);
  const application = await NestFactory.create<NestExpressApplication>(
    HubModule.with([database, watch, settings, endpoint, home], FEATURES),
    new ExpressAdapter(),
    { httpsOptions: endpoint.tls, logger: false, bodyParser: false, abortOnError: false },
  );
  application.useBodyParser('json', { limit: BODY_LIMIT });
  application.useWebSocketAdapter(new SocketAdapter(application));
  application.disable('x-powered-by').disable('etag');
  application.use(consoleFiles(application.get(Browsers)));
  // Longer than a proxy's or a client's own, so that it is never the hub that closes what they are reusing.
  application.getHttpServer().keepAliveTimeout = 125_000;
  await application.init();
  await listen(application, endpoint);
  if (isNew) log.info(`This is a new hub, with its store in ${home.hub('hub.db')}.`);
  watch.start();

  return {
    ...(await setUpLocalAccess(application, home, endpoint, prepare)),
    publicUrl: endpoint.publicUrl,
    async stop() {
      await application.get(Dispatcher).drain();
      const closing = application.close();
      // Whoever is waiting for a result asks again, or is told through the outbox.
      application.getHttpServer().closeAllConnections();
      await closing;
      await watch.stop();
      database.close();
      unlock();
    },
  };
}

export async function restoreHub(home: Home, backup: string): Promise<Restored> {
  const { restore } = await import('./core/store/restore/restore.js');
  return restore(
    home,
    backup,
    FEATURES.flatMap((feature) => feature.restore ?? []),
  );
}

async function listen(application: NestExpressApplication, endpoint: Endpoint): Promise<void> {
  const { port, listen: address } = endpoint.settings;
  try {
    await application.listen(port, address);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new Refusal('port-taken', { port });
    throw new Refusal('cannot-listen', { address: `${address}:${port}`, cause: code ?? message });
  }
  endpoint.port = (application.getHttpServer().address() as AddressInfo).port;
}
