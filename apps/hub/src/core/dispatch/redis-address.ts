import { Redis, type RedisOptions } from 'ioredis';
import { Refusal } from '#phrases';

export interface RedisAddress {
  /** These are the hosts as they were written, with no password. */
  readonly label: string;
  readonly hosts: { host: string; port: number }[];
  /** The user, the password, the database and the rest are the same for every host. */
  readonly options: Omit<RedisOptions, 'replyMapping'>;
  readonly master?: string;
  readonly sentinelPassword?: string;
}

const FORM = /^(rediss?):\/\/([^/?#]*@)?([^/?#@]+)(\/\d+)?\/?(\?[^#]*)?$/i;

/** `queue.redis_url` is an ordinary Redis URL, but for the commas between several hosts. */
export function redisAddress(url: string): RedisAddress {
  const [, scheme, user = '', label, database = '', query = ''] = FORM.exec(url) ?? [];
  try {
    const each = label!.split(/\s*[,，]\s*/).map((host) => {
      const single = `${scheme!.toLowerCase()}://${user}${host}${database}${query}`;
      return new Redis(single, { lazyConnect: true }).options;
    });
    const extra = new URLSearchParams(query);
    return {
      label: label!,
      hosts: each.map(({ host, port }) => ({ host: host!, port: port! })),
      options: each[0]!,
      master: extra.get('master') ?? undefined,
      sentinelPassword: extra.get('sentinel_password') ?? undefined,
    };
  } catch {
    // The parser's own words would quote the password.
    throw new Refusal('redis-url-invalid');
  }
}
