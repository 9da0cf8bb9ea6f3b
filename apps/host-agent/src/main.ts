import type { Credentials } from '#client';
import { makeFolderFor, type Home } from '#config';
import { agentsCall } from '#features/agents';
import { changesCall } from '#features/changes';
import { findCheckCall } from '#features/checks';
import { consultCall, consultTextStream, stopConsultCall } from '#features/consult';
import { exportExtensionCall, listExtensionsCall, planExtensionCall } from '#features/extensions';
import { searchCall } from '#features/search';
import {
  closeMirrorCall,
  frameStream,
  openMirrorCall,
  releaseCall,
  screenCall,
  typeCall,
} from '#features/terminal';
import { usageCall } from '#features/usage';
import { worktreesCall } from '#features/worktrees';
import { Refusal } from '#phrases';
import { clockCall, pageCall, performCall, planCall, recallCall, sliceCall } from '#protocol';
import { lockFile } from '#sqlite';
import { Journal } from './core/actions/journal.js';
import { Performer } from './core/actions/performer.js';
import { Indexer } from './core/indexing/indexer.js';
import { Launcher } from './core/launch/launcher.js';
import { Origins } from './core/launch/origins.js';
import { Generation } from './core/link/generation.js';
import { HubLink } from './core/link/hub-link.js';
import { serveLocally } from './core/link/local-socket.js';
import { Policy } from './core/policy/policy.js';
import { Scratch } from './core/scratch.js';
import { adaptersFor, surveyAgents } from './core/sessions/adapters.js';
import { Inventory } from './core/sessions/inventory.js';
import { Watcher } from './core/sessions/watcher.js';
import { changesIn } from './features/changes/changes.js';
import { Checks } from './features/checks/checks.js';
import { Consults } from './features/consult/consults.js';
import { HostExtensions } from './features/extensions/host-extensions.js';
import { search } from './features/search/search.js';
import { Leases } from './features/terminal/leases.js';
import { Mirrors } from './features/terminal/mirrors.js';
import { Reads } from './features/transcripts/reads.js';
import { contextsOf, spendingIn } from './features/usage/spending.js';
import { Worktrees } from './features/worktrees/worktrees.js';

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
  const mirrors = new Mirrors(watcher, (report) => link.stream(frameStream, report));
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

  const link: HubLink = new HubLink(hub, watcher, policy, new Generation(home));
  link.serve(pageCall, (input) => reads.page(input));
  link.serve(sliceCall, (input) => reads.slice(input));
  link.serve(searchCall, (input) =>
    indexer.read((index) => ({ hits: search(index, inventory, input) })),
  );
  link.serve(usageCall, ({ spans, live }) =>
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
  );
  link.serve(changesCall, ({ localId, ...query }) => {
    const { cwd, movedTo = cwd } = inventory.locate(localId).session;
    return changesIn(movedTo, query, { home, policy, scratch });
  });
  link.serve(agentsCall, () => surveyAgents(inventory, origins));
  link.serve(screenCall, ({ localId }) => reads.screen(localId));
  link.serve(consultCall, (input) =>
    consults.run(input, (text) => link.stream(consultTextStream, { id: input.id, text })),
  );
  link.serve(stopConsultCall, ({ id }) => consults.stop(id));
  link.serve(openMirrorCall, ({ localId }) => mirrors.open(localId));
  link.serve(closeMirrorCall, ({ localId }) => mirrors.close(localId));
  link.serve(typeCall, ({ lease, keys }) => leases.type(lease, keys));
  link.serve(releaseCall, ({ lease }) => leases.release(lease));
  link.serve(listExtensionsCall, () => extensions.list());
  link.serve(exportExtensionCall, (name) => extensions.export(name));
  link.serve(planExtensionCall, (change) => extensions.plan(change));
  link.serve(worktreesCall, () => worktrees.list());
  link.serve(findCheckCall, ({ cwd, name }) => (checks.find(cwd, name), null));
  link.serve(clockCall, () => Date.now());
  link.serve(planCall, ({ action }) => performer.plan(action));
  link.serve(performCall, (input) => performer.perform(input));
  link.serve(recallCall, (input) => performer.recall(input));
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
