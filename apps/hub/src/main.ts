import 'reflect-metadata';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import { LiveSettings, makeFolderFor, type Home } from '#config';
import { Database, lockFile } from '#sqlite';
import { Refusal } from '#text';
import { Browsers } from './api/browsers.service.js';
import { consoleFiles } from './api/console-files.js';
import { OpenApi } from './api/openapi.js';
import { SocketAdapter } from './api/socket-adapter.js';
import { HubModule } from './hub.module.js';
import { listen, tlsOptions } from './listener.js';
import { grantLocalAccess } from './local-access.js';
import { log } from './log.js';
import { MIGRATIONS } from './store/migrations.js';

export interface RunningHub {
  readonly url: string;
  /** The first admin's name and token. */
  readonly admin: string;
  readonly token: string;
  stop(): Promise<void>;
}

/** Room for a 64 KB text in which every character is escaped. */
const BODY_LIMIT = '512kb';

export async function startHub(home: Home, port?: number): Promise<RunningHub> {
  const settings = new LiveSettings(home.settings, log.warn);
  const hub = { ...settings.current.hub, port: port ?? settings.current.hub.port };
  const httpsOptions = tlsOptions(hub);
  makeFolderFor(home.hub('lock'));
  const unlock = lockFile(home.hub('lock'));
  if (!unlock) throw new Refusal('hub-running', { home: home.root });

  const database = Database.open(home.hub('hub.db'), MIGRATIONS);
  const application = await NestFactory.create<NestExpressApplication>(
    HubModule.with(database, settings),
    new ExpressAdapter(),
    { httpsOptions, logger: false, bodyParser: false, abortOnError: false },
  );
  application.useBodyParser('json', { limit: BODY_LIMIT });
  application.useWebSocketAdapter(new SocketAdapter(application));
  application.disable('x-powered-by').disable('etag');
  application.use(consoleFiles(application.get(Browsers)));
  application.get(OpenApi).application = application;
  await application.init();

  const url = await listen(application, hub);
  return {
    url,
    ...(await grantLocalAccess(application, home, url)),
    async stop() {
      const closing = application.close();
      // Whoever is waiting for a result asks again, or is told through the outbox.
      application.getHttpServer().closeAllConnections();
      await closing;
      database.close();
      unlock();
    },
  };
}
