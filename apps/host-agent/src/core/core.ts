import type { Credentials } from '#client';
import { makeFolderFor, type Home } from '#config';
import { Refusal } from '#phrases';
import { clockCall, performCall, planCall, recallCall } from '#protocol';
import { lockFile } from '#sqlite';
import { ActionRunner } from './actions/action-runner.js';
import { Journal } from './actions/journal.js';
import { Leftovers } from './actions/leftovers.js';
import { Indexer } from './indexing/indexer.js';
import { Launcher } from './launch/launcher.js';
import { Origins } from './launch/origins.js';
import { Generation } from './link/generation.js';
import { HubLink } from './link/hub-link.js';
import { serveLocally } from './link/local-socket.js';
import { Policy } from './policy/policy.js';
import { Scratch } from './scratch.js';
import { adaptersFor } from './sessions/adapters.js';
import { AgentFolders } from './sessions/agent-folders.js';
import { Inventory } from './sessions/inventory.js';
import { Watcher } from './sessions/watcher.js';

/** Features are built from these services. Code inside a feature picks only those that it needs. */
export interface Core {
  readonly home: Home;
  readonly policy: Policy;
  readonly scratch: Scratch;
  readonly inventory: Inventory;
  readonly watcher: Watcher;
  readonly indexer: Indexer;
  readonly origins: Origins;
  readonly launcher: Launcher;
  readonly journal: Journal;
  readonly leftovers: Leftovers;
  readonly actions: ActionRunner;
  readonly link: HubLink;
}

export interface FeatureHooks {
  /** Ends what the feature has running. Actions that are under way are awaited at the same time. */
  readonly stop?: () => void | Promise<void>;
  /** Runs whenever the connection to the hub drops or is closed. */
  readonly hubLost?: () => void;
}

/** A feature is called once, at the start, to serve its host calls and register its performers. */
export type Feature = (core: Core) => FeatureHooks | void;

export async function startCore(
  home: Home,
  credentials: () => Promise<Credentials>,
): Promise<{ core: Core; stopCore: (features: FeatureHooks[]) => Promise<void> }> {
  const policy = new Policy(home);
  makeFolderFor(home.host('lock'));
  const unlock = lockFile(home.host('lock'));
  if (!unlock) throw new Refusal('host-agent-running', { home: home.root });
  const hub = await credentials();

  const journal = new Journal(home.host('journal.db'));
  const scratch = new Scratch(home.host('scratch'));
  const folders = new AgentFolders(home);
  const inventory = new Inventory(
    () => adaptersFor(policy, folders, home.host('acp')),
    folders,
    policy,
  );
  const watcher = new Watcher(inventory, policy);
  const origins = new Origins(inventory, policy, home.host('limits.json'));
  const launcher = new Launcher(watcher, scratch);
  const actions = new ActionRunner(journal, inventory, policy);
  await watcher.start();
  await launcher.resume();
  const indexer = new Indexer(home, watcher, policy);
  const localServer = await serveLocally(home.host('socket'), watcher, () => link.isConnected);

  const link: HubLink = new HubLink(hub, watcher, policy, new Generation(home));
  link.serve(clockCall, () => Date.now());
  link.serve(planCall, ({ action }) => actions.plan(action));
  link.serve(performCall, (order) => actions.perform(order));
  link.serve(recallCall, (input) => actions.recall(input));

  return {
    core: {
      home,
      policy,
      scratch,
      inventory,
      watcher,
      indexer,
      origins,
      launcher,
      journal,
      leftovers: new Leftovers(watcher, policy),
      actions,
      link,
    },
    async stopCore(features) {
      link.close();
      localServer?.close();
      await Promise.all([
        ...features.map(async ({ stop }) => stop?.()),
        actions.idle(),
        indexer.stop(),
      ]);
      await watcher.stop();
      await origins.stop();
      journal.close();
      unlock();
    },
  };
}
