import { Cluster, Redis } from 'ioredis';
import { Refusal, render } from '#phrases';
import { isMisconfigured, queueProblem } from './queue-problem.js';
import { redisAddress, type RedisAddress } from './redis-address.js';

export type RedisConnection = Redis | Cluster;

type Options = RedisAddress['options'];

/** A server says this of itself. */
interface Server {
  readonly label: string;
  readonly mode?: string;
  /** A Sentinel watches the primaries of these names. */
  readonly masters: string[];
  /** It accepted this user and password. */
  readonly login: Options;
}

const ANSWER_MS = 5000;
/** BullMQ never waits this long for a job, so only a dead server is silent for so long. */
const SILENCE_MS = 15_000;
const backOff = (attempt: number): number => Math.min(attempt * 100, 2000);

/** It connects to one server, to a Cluster or through Sentinels, whichever the address turns out to name. */
export async function connectRedis(url: string): Promise<RedisConnection> {
  const address = redisAddress(url);
  try {
    const redis = clientFor(address, await firstToAnswer(address));
    await open(redis);
    return redis;
  } catch (error) {
    throw error instanceof Refusal ? error : redisRefusal(url, error);
  }
}

export function redisRefusal(url: string, error: unknown): Refusal {
  const problem = queueProblem(error);
  const values = { address: redisAddress(url).label, cause: (error as Error).message };
  return isMisconfigured(problem)
    ? new Refusal('redis-unusable', { ...values, remedy: render('en', problem) })
    : new Refusal('redis-unreachable', values);
}

function clientFor(address: RedisAddress, server: Server): RedisConnection {
  const { hosts } = address;
  const options: Options = {
    ...address.options,
    maxRetriesPerRequest: null,
    connectTimeout: ANSWER_MS,
    socketTimeout: SILENCE_MS,
  };
  if (server.mode === 'cluster') {
    if (options.db) throw new Error('SELECT is not allowed in cluster mode');
    return new Cluster(hosts, {
      lazyConnect: true,
      redisOptions: options,
      clusterRetryStrategy: backOff,
      slotsRefreshInterval: ANSWER_MS,
      // A certificate is for the name, not for the address that it resolves to.
      dnsLookup: (name, found) => found(null, name),
    });
  }
  if (server.mode !== 'sentinel' && hosts.length > 1)
    throw new Refusal('redis-not-a-group', { address: server.label });
  const redis = new Redis({
    ...options,
    ...(server.mode === 'sentinel' && throughSentinels(address, server)),
    retryStrategy: backOff,
    // After a failover, the same name may lead to the new primary.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  });
  // ioredis would carry on in database 0.
  return redis.on('error', (error: Error & { command?: { name: string } }) => {
    if (error.command?.name === 'select' && redis.status === 'connect') redis.disconnect(true);
  });
}

function throughSentinels(
  { hosts, master, options: { tls } }: RedisAddress,
  { label, masters, login }: Server,
): Options {
  const [name, other] = masters.filter((each) => each === (master ?? each));
  if (!name || other)
    throw new Refusal('redis-which-master', { address: label, names: masters.join(', ') || '-' });
  return {
    name,
    sentinels: hosts,
    sentinelUsername: login.username,
    sentinelPassword: login.password,
    sentinelTLS: tls ? {} : undefined,
    enableTLSForSentinelMode: true,
    sentinelCommandTimeout: ANSWER_MS,
    // Its error quotes the delay, and the log passes over only a message that is the same.
    sentinelRetryStrategy: () => 500,
    sentinelReconnectStrategy: backOff,
    failoverDetector: true,
  };
}

async function firstToAnswer({ hosts, options, sentinelPassword }: RedisAddress): Promise<Server> {
  const { username, password } = options;
  // Sentinels have a password of their own, that of the servers which they watch, or none.
  const logins = [
    { username, password },
    { username: undefined, password: sentinelPassword },
  ];
  const asked = logins.flatMap((login, index) =>
    hosts.map(async (host) => {
      const server = await ask({ ...options, ...host }, login);
      if (index > 0 && server.mode !== 'sentinel') throw new Error('not a Sentinel');
      return server;
    }),
  );
  return Promise.any(asked).catch(({ errors }: AggregateError) => {
    const own = errors.slice(0, hosts.length);
    throw own.find((error) => isMisconfigured(queueProblem(error))) ?? own[0];
  });
}

async function ask(options: Options, login: Options): Promise<Server> {
  const redis = new Redis({
    ...options,
    ...login,
    db: 0,
    retryStrategy: null,
    connectTimeout: ANSWER_MS,
    socketTimeout: ANSWER_MS,
  });
  await open(redis);
  try {
    const info = await redis.info();
    return {
      label: `${options.host}:${options.port}`,
      mode: /^(?:redis|server)_mode:(\w+)/m.exec(info)?.[1],
      masters: [...info.matchAll(/^master\d+:name=(.*?),status=/gm)].map(([, name]) => name!),
      login,
    };
  } finally {
    redis.disconnect();
  }
}

/** It gives up at the first error, which says more than the "Connection is closed" that follows it. */
function open(redis: RedisConnection): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    redis.on('error', reject);
    // A Cluster that has not formed, or has lost some of its slots, closes with no error.
    if (redis instanceof Cluster)
      redis.once('close', () => reject(new Error('the Cluster is not ready')));
    redis.connect().then(resolve, reject);
  }).catch((error: unknown) => {
    redis.disconnect();
    throw error;
  });
}
