import type { Credentials } from '#client';
import { makeFolderFor, type Home } from '#config';
import { lockFile } from '#sqlite';
import { Refusal } from '#text';
import { Journal } from './actions/journal.js';
import { Performer } from './actions/performer.js';
import { Checks } from './checks/checks.js';
import { Consults } from './consult/consults.js';
import { HostExtensions } from './extensions/host-extensions.js';
import { Generation } from './generation.js';
import { changesIn } from './git/changes.js';
import { HubLink } from './hub-link.js';
import { Indexer } from './indexing/indexer.js';
import { search } from './indexing/search.js';
import { contextsOf, spendingIn } from './indexing/spending.js';
import { Launcher } from './launch/launcher.js';
import { Origins } from './launch/origins.js';
import { Scratch } from './launch/scratch.js';
import { serveLocally } from './local-socket.js';
import { Policy } from './policy.js';
import { adaptersFor, surveyAgents } from './sessions/agents.js';
import { Inventory } from './sessions/inventory.js';
import { Reads } from './sessions/reads.js';
import { Watcher } from './sessions/watcher.js';
import { Leases } from './terminal/leases.js';
import { Mirrors } from './terminal/mirrors.js';
import { Worktrees } from './worktrees/worktrees.js';

export { enrol, savedEnrolment } from './enrolment.js';

export interface RunningHostAgent {
  /** Resolves when the hub first has this host's sessions. */
  readonly connected: Promise<void>;
  /** Resolves, with the reason, if the hub will not have this host any more. */
  readonly dismissed: Promise<Refusal>;
  /** Lets actions under way finish. Workers are left alone, but for those with no terminal, which end. */
  stop(): Promise<void>;
}

/** `credentials` is asked only once this is known to be the home's one host-agent. */
export async function startHostAgent(
  home: Home,
  credentials: () => Promise<Credentials>,
): Promise<RunningHostAgent> {
  const policy = new Policy(home);
  makeFolderFor(home.host('lock'));
  const unlock = lockFile(home.host('lock'));
  if (!unlock) throw new Refusal('host-agent-running', { home: home.root });
  const hub = await credentials();

  const journal = new Journal(home.host('journal.db'));
  const scratch = new Scratch(home.host('scratch'));
  const inventory = new Inventory(() => adaptersFor(policy, home.host('acp')), policy);
  const watcher = new Watcher(inventory, policy);
  const origins = new Origins(inventory, policy, home.host('limits.json'));
  const launcher = new Launcher(watcher, scratch);
  const reads = new Reads(inventory);
  const consults = new Consults(inventory, policy, origins, scratch);
  const leases = new Leases(inventory, policy);
  const checks = new Checks(inventory, policy, origins);
  const worktrees = new Worktrees(inventory, policy, scratch, home.host('worktrees.json'));
  const mirrors = new Mirrors(watcher, (report) => link.stream('terminal.frame', report));
  const extensions = new HostExtensions(inventory, policy, home.host('extensions'));
  const performer = new Performer(journal, {
    inventory,
    watcher,
    policy,
    origins,
    launcher,
    leases,
    checks,
    worktrees,
    extensions,
  });
  await watcher.start();
  await launcher.resume();
  const indexer = new Indexer(home, watcher, policy);
  const localServer = await serveLocally(home.host('socket'), watcher, () => link.isConnected);

  const link: HubLink = new HubLink(hub, watcher, policy, new Generation(home), {
    'transcript.page': (input) => reads.page(input),
    'transcript.slice': (input) => reads.slice(input),
    search: (input) => indexer.read((index) => ({ hits: search(index, inventory, input) })),
    usage: ({ spans, live }) =>
      indexer.read(
        (index) => ({
          spending: spendingIn(index, policy, spans),
          contexts: contextsOf(
            index,
            live.filter((localId) => inventory.find(localId)),
          ),
        }),
        true,
      ),
    changes({ localId, ...query }) {
      const { cwd, movedTo = cwd } = inventory.locate(localId).session;
      return changesIn(movedTo, query, { home, policy, scratch });
    },
    agents: () => surveyAgents(inventory, origins),
    screen: ({ localId }) => reads.screen(localId),
    'consult.run': (input) =>
      consults.run(input, (text) => link.stream('consult.text', { id: input.id, text })),
    'consult.stop': ({ id }) => consults.stop(id),
    'terminal.open': ({ localId }) => mirrors.open(localId),
    'terminal.close': ({ localId }) => mirrors.close(localId),
    'terminal.type': ({ lease, keys }) => leases.type(lease, keys),
    'terminal.release': ({ lease }) => leases.release(lease),
    'extensions.list': () => extensions.list(),
    'extensions.export': (name) => extensions.export(name),
    'extensions.plan': (change) => extensions.plan(change),
    worktrees: () => worktrees.list(),
    'check.find': ({ cwd, name }) => (checks.find(cwd, name), null),
    clock: () => Date.now(),
    'action.plan': ({ action }) => performer.plan(action),
    'action.perform': (input) => performer.perform(input),
    'action.recall': (input) => performer.recall(input),
  });
  // Nobody is left to hear an answer or to see a frame.
  link.onLost(() => {
    mirrors.closeAll();
    void consults.stopAll();
  });

  return {
    connected: link.connected,
    dismissed: link.dismissed,
    async stop() {
      link.close();
      localServer?.close();
      checks.stop();
      await Promise.all([performer.idle(), consults.stopAll(), indexer.stop()]);
      await watcher.stop();
      await origins.stop();
      journal.close();
      unlock();
    },
  };
}
