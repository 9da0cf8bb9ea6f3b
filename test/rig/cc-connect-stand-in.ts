import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parse } from '@decimalturn/toml-patch';
import type { Account } from './account.js';
import { AcpClient } from './acp-client.js';
import { until } from './until.js';

interface Config {
  data_dir: string;
  projects: {
    name: string;
    agent: { options: { cmd: string; args: string[]; env: Record<string, string> } };
  }[];
}

export interface Pushed {
  project: string;
  session_key: string;
  message: string;
  images?: { MimeType: string; Data: string }[];
}

/** A name is a group's, and `d:NAME` a direct chat's. */
function keyOf(chat: string): string {
  return chat.startsWith('d:') ? `dingtalk:${chat}` : `dingtalk:g:${chat}`;
}

/**
 * Does what cc-connect does with the configuration that it is given: one bridge for each chat, one
 * turn at a time, and a `/send` socket. The program on the PATH only notes how it was started.
 */
export class CcConnectStandIn {
  readonly pushed: Pushed[] = [];
  refusals = 0;
  /** As a platform does until the person writes again. */
  isRefusing = false;
  config!: Config;
  private readonly chats = new Map<
    string,
    { bridge: Promise<AcpClient>; lastTurn: Promise<unknown> }
  >();
  private readonly server = createServer((request, response) => {
    void json(request).then((body) => {
      if (this.isRefusing || request.url !== '/send') {
        this.refusals++;
        return response.writeHead(500).end('the platform refused');
      }
      this.pushed.push(body as Pushed);
      return response.end('{"status":"ok"}');
    });
  });

  constructor(private readonly account: Account) {
    // It ends with its parent, so that a relay which the test kills outright leaves nothing behind.
    const script =
      '#!/bin/sh\necho "$$ $2" >> ~/starts\nwhile kill -0 $PPID 2>/dev/null; do sleep 0.2; done\n';
    account.write('bin/cc-connect', script, 0o755);
    account.write('starts', '');
  }

  get starts(): { pid: number; configPath: string }[] {
    const lines = readFileSync(join(this.account.home, 'starts'), 'utf8').matchAll(
      /^(\d+) (.*)$/gm,
    );
    return [...lines].map(([, pid, configPath]) => ({ pid: Number(pid), configPath: configPath! }));
  }

  async serve(): Promise<void> {
    const { configPath } = await until(() => this.starts[0]);
    this.config = parse(readFileSync(configPath, 'utf8')) as Config;
    mkdirSync(join(this.config.data_dir, 'run'), { recursive: true });
    await once(this.server.listen(join(this.config.data_dir, 'run/api.sock')).unref(), 'listening');
  }

  /** A message in a DingTalk chat. It queues behind that chat's running turn. */
  say(chat: string, sender: string, text: string): Promise<string> {
    const { cmd, args, env } = this.config.projects[0]!.agent.options;
    const start = (): Promise<AcpClient> =>
      new AcpClient(this.account.spawn(cmd, args, { ...env, CC_SESSION_KEY: keyOf(chat) })).open();
    const { bridge = start(), lastTurn = Promise.resolve() } = this.chats.get(chat) ?? {};
    const turn = lastTurn.then(async () => (await bridge).from(sender, text));
    this.chats.set(chat, { bridge, lastTurn: turn });
    return turn;
  }

  /** Everything that was pushed to that chat. */
  in(chat: string): string {
    return this.pushed
      .filter(({ session_key }) => session_key === keyOf(chat))
      .map(({ message }) => message)
      .join('\n');
  }

  async hears(chat: string, pattern: RegExp): Promise<void> {
    await until(() => pattern.test(this.in(chat)), { context: () => this.in(chat) });
  }
}
