import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSocket, type Credentials, type HubSocket } from '#client';
import type { HostInfo, Proposal, Role, Session, WorkerRequest } from '#protocol';
import { Account } from './account.js';
import { AcpClient } from './acp-client.js';
import { Box } from './box.js';
import type { Daemon } from './daemon.js';
import { ScriptedModel } from './scripted-model.js';
import { RawClient } from './raw-client.js';
import { until } from './until.js';

/** A person with their own account, linked to the DingTalk sender of the same name. */
export interface Teammate {
  readonly name: string;
  readonly account: Account;
  readonly api: RawClient;
}

interface BoxOptions {
  owner?: string;
  /** The hub's address as this box knows it. */
  url?: string;
  /** Its home's own name starts with this, by default its name. */
  folder?: string;
  /** Runs before its host-agent starts. */
  prepare?: (box: Box) => unknown;
}

/** A hub, its hosts and their model: the built command, in processes of their own. */
export class Rig {
  /** The hub's account, where the CLI is the first admin. */
  readonly admin = new Account('hub');
  hub!: Daemon;
  api!: RawClient;
  private bridgeToken?: string;
  private chats = 0;
  private readonly accounts: Account[] = [this.admin];
  private readonly sockets: HubSocket<'/clients'>[] = [];

  private constructor(readonly model: ScriptedModel) {}

  static async start(settings = ''): Promise<Rig> {
    const rig = new Rig(await ScriptedModel.start());
    rig.admin.write(
      '.agentmesh/config.toml',
      `gate.quote_message = false\nlimits.turns_per_minute = 100000\n${settings}\n`,
    );
    await rig.startHub();
    return rig;
  }

  get url(): string {
    return this.api.credentials.url;
  }

  /** On the same port as before, if it has run before. */
  async startHub(): Promise<void> {
    this.hub = this.admin.start(['hub', '--port', this.api ? new URL(this.url).port : '0']);
    await this.hub.printed(/The hub is at/);
    const access = readFileSync(join(this.admin.home, '.agentmesh/hub/local-access.json'), 'utf8');
    this.api = new RawClient(JSON.parse(access) as Credentials);
  }

  account(name: string, env?: Record<string, string>): Account {
    const account = new Account(name, env);
    this.accounts.push(account);
    return account;
  }

  async addBox(
    name: string,
    { owner, url = this.url, folder, prepare }: BoxOptions = {},
  ): Promise<Box> {
    const box = new Box(name, this.model.url, folder);
    this.accounts.push(box);
    await prepare?.(box);
    const { token } = await this.api.call<{ token: string }>('POST', 'hosts', { name, owner });
    await box.startAgent('--join', url, '--token', token);
    await this.hostIs(name, 'online');
    return box;
  }

  async addPerson(name: string, role: Role = 'operator', hosts = ['all']): Promise<Teammate> {
    const body = { name, role, hosts, links: [`dingtalk:${name}`] };
    const { token } = await this.api.call<{ token: string }>('POST', 'people', body);
    const account = this.account(name, { AGENTMESH_URL: this.url, AGENTMESH_TOKEN: token });
    return { name, account, api: new RawClient({ url: this.url, token }) };
  }

  async bridgeEnv(): Promise<Record<string, string>> {
    this.bridgeToken ??= (
      await this.api.call<{ token: string }>('POST', 'tokens', { kind: 'bridge' })
    ).token;
    return { AGENTMESH_URL: this.url, AGENTMESH_TOKEN: this.bridgeToken };
  }

  /** A new IM chat, through a bridge started as cc-connect starts it. */
  async chat(key = `dingtalk:g:chat${++this.chats}`): Promise<AcpClient> {
    const env = { ...(await this.bridgeEnv()), CC_SESSION_KEY: key };
    return new AcpClient(this.account('bridge').start(['acp'], env)).open();
  }

  async socket(credentials = this.api.credentials): Promise<HubSocket<'/clients'>> {
    return new Promise((resolve, reject) => {
      const socket = openSocket(credentials, '/clients', reject);
      this.sockets.push(socket);
      socket.once('connect', () => resolve(socket));
    });
  }

  /** Waits until the hub has the session, with these values. */
  session(id: string, expected: Partial<Session> = {}, timeoutMs?: number): Promise<Session> {
    let session: Session;
    const isAsExpected = async (): Promise<Session | false> => {
      session = await this.api.get<Session>(`sessions/${encodeURIComponent(id)}`);
      return (
        Object.entries(expected).every(([key, value]) => session[key as keyof Session] === value) &&
        session
      );
    };
    return until(isAsExpected, { timeoutMs, context: () => JSON.stringify({ expected, session }) });
  }

  hostIs(name: string, status: HostInfo['status'], timeoutMs?: number): Promise<HostInfo> {
    const find = async (): Promise<HostInfo | undefined> =>
      (await this.api.get<HostInfo[]>('hosts')).find(
        (host) => host.name === name && host.status === status,
      );
    return until(find, { timeoutMs });
  }

  /** Waits for the session to have a request open, other than the one given. */
  request(session: string, earlier?: WorkerRequest): Promise<WorkerRequest> {
    return until(async () =>
      (await this.api.get<WorkerRequest[]>('requests')).find(
        (each) => each.session === session && each.code !== earlier?.code,
      ),
    ).catch(async (cause: unknown) => {
      const now = JSON.stringify(await this.api.get(`sessions/${session}`));
      throw new Error(`No request opened in ${now}`, { cause });
    });
  }

  /** Proposes and confirms a send of plain text over HTTP, without waiting for its result. */
  async send(session: string, text: string, api = this.api): Promise<Proposal> {
    const { id } = await api.call<Proposal>('POST', `sessions/${session}/send`, {
      text,
      asText: true,
    });
    return api.call<Proposal>('POST', `proposals/${id}/confirm`);
  }

  /** Waits until the proposal's first step has this state or this reason; by default, until it ends. */
  async step(
    { id }: Proposal,
    wanted?: string,
    api = this.api,
  ): Promise<Proposal['steps'][number]> {
    let proposal: Proposal;
    const reached = async (): Promise<Proposal['steps'][number] | false> => {
      proposal = await api.get<Proposal>(`proposals/${id}`);
      const step = proposal.steps[0]!;
      return (wanted ? [step.state, step.reason?.key].includes(wanted) : proposal.settled) && step;
    };
    return until(reached, { context: () => JSON.stringify(proposal) });
  }

  async close(): Promise<void> {
    for (const socket of this.sockets) socket.close();
    await Promise.all(this.accounts.map((account) => account.close()));
    this.model.stop();
  }
}
