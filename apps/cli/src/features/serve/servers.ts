import { setFlagsFromString } from 'node:v8';
import type { Credentials } from '#client';
import { Home } from '#config';
import { Refusal } from '#phrases';
import { forgetRefusal, saveRefusal } from '../../../../host-agent/src/enrolment.js';
import {
  enrol,
  savedEnrolment,
  startHostAgent,
  type RunningHostAgent,
} from '../../../../host-agent/src/main.js';
import type { RunningHub } from '../../../../hub/src/main.js';
import { connect } from '../../core/hub.js';
import { print, remark } from '../../core/output.js';
import { signalled } from '../../core/signals.js';
import { signInLink } from '../sign-in/index.js';
import { enrolOwnHost, ownHostRevoked, rejoinOwnHost } from './own-host.js';
import { writeTokenFiles, type TokenFiles } from './token-files.js';

const home = new Home();

export interface HubFlags extends TokenFiles {
  port?: number;
  bind?: string;
  encryptedBy?: 'proxy' | 'network';
}

export async function runHub(flags: HubFlags): Promise<void> {
  const stopping = signalled();
  const hub = await launchHub(flags);

  print(`The hub is at ${hub.publicUrl}. Clients in ${home.root} act as its admin, ${hub.admin}.`);
  print(`Add a machine with \`${invokedAs()} hosts invite NAME\`.`);
  await stopping;
  await shutDown(hub);
}

export async function runHost(invitation?: Credentials): Promise<void> {
  // A burst of reads would otherwise grow V8's young generation by 30 MB, which it never gives back.
  setFlagsFromString('--semi-space-growth-factor=1');
  const stopping = signalled();
  const agent = await startHostAgent(home, async () => {
    const enrolment = invitation ? await enrol(home, invitation) : savedEnrolment(home);
    if (!enrolment) throw new Refusal('not-enrolled');
    print(`This is host ${enrolment.name} of ${enrolment.url}.`);
    return enrolment;
  });
  const refused = refusalOf(agent, new Refusal('host-revoked'));
  const dismissal = await Promise.race([stopping, refused]);
  if (!dismissal) return shutDown(agent);
  await agent.stop();
  throw dismissal;
}

export async function runBoth(flags: HubFlags): Promise<void> {
  const saved = savedEnrolment(home);
  if (saved && !saved.local) throw new Refusal('enrolled-elsewhere', { url: saved.url });
  const stopping = signalled();
  const hub = await launchHub(flags);
  const agent = await startOwnHost(hub, stopping);
  // A service's output is a log, where a way to sign in does not belong.
  print(
    process.env.AGENTMESH_SERVICE || !agent
      ? `agentmesh is up at ${hub.publicUrl}.`
      : welcome(hub, await signInLink(connect(hub))),
  );
  await stopping;
  await shutDown(agent, hub);
}

async function launchHub({ port, bind, encryptedBy, ...files }: HubFlags): Promise<RunningHub> {
  // With memory to spare, V8 would let garbage grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=50');
  const { startHub } = await import('../../../../hub/src/main.js');
  const given = Object.entries({ port, listen: bind, encrypted_by: encryptedBy });
  return startHub(
    home,
    Object.fromEntries(given.filter(([, value]) => value !== undefined)),
    (admin) => writeTokenFiles(connect(admin), files),
  );
}

/** The hub goes on serving the team when its own machine cannot be a host. */
async function startOwnHost(
  { url, token }: RunningHub,
  stopping: Promise<unknown>,
): Promise<RunningHostAgent | undefined> {
  const credentials = await enrolOwnHost(home, { url, token });
  if (credentials instanceof Refusal) {
    await saveRefusal(home, credentials).catch(() => {});
    remark(credentials.message);
    return undefined;
  }
  const firstResponseTo = ({ connected, dismissed }: RunningHostAgent): Promise<unknown> =>
    Promise.race([connected, dismissed, stopping]);
  let agent = await startHostAgent(home, async () => credentials);
  const response = await firstResponseTo(agent);
  if (response instanceof Refusal && response.reason.key === 'host-is-copy') {
    await agent.stop();
    agent = await startHostAgent(home, () => rejoinOwnHost(home, { url, token }));
    await firstResponseTo(agent);
  }
  void refusalOf(agent, ownHostRevoked(home)).then(({ message }) => remark(message));
  return agent;
}

/** Resolves when the hub turns the host away. What only a new invitation mends is kept on disk. */
async function refusalOf(agent: RunningHostAgent, revocation: Refusal): Promise<Refusal> {
  // The enrolment is read now, since `join` replaces it at the moment that the old one is dismissed.
  const enrolment = savedEnrolment(home);
  void agent.connected.then(() => forgetRefusal(home)).catch(() => {});
  const dismissal = await agent.dismissed;
  const { key } = dismissal.reason;
  if (!['token-invalid', 'host-revoked', 'host-is-copy'].includes(key)) return dismissal;
  const refusal = key === 'host-is-copy' ? dismissal : revocation;
  // A full disk must not hide the reason.
  await saveRefusal(home, refusal, enrolment).catch(() => {});
  return refusal;
}

function welcome({ publicUrl: url, admin }: RunningHub, link: string): string {
  const command = invokedAs();
  return `
agentmesh is up at ${url}. This machine is host ${savedEnrolment(home)?.name}, and you are its admin, ${admin}.

The console: ${link}
That link works once; \`${command} open\` makes another.

Start Claude Code inside tmux. Then, in another terminal:

  ${command} list                 see every session
  ${command} chat                 talk to them, as you would from an IM
  ${command} hosts invite NAME    add another machine
  ${command} im add --help        connect DingTalk, Feishu, Telegram …

Ctrl-C stops agentmesh, and leaves your agents running.`;
}

/** After `npm start` in a clone, there is no `agentmesh` on the PATH yet. */
function invokedAs(): string {
  return process.env.npm_lifecycle_event === 'start' ? 'npx agentmesh' : 'agentmesh';
}

async function shutDown(...servers: ({ stop(): Promise<void> } | undefined)[]): Promise<never> {
  for (const server of servers) await server?.stop();
  process.exit(0);
}
