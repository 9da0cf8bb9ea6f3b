import { adapters } from '#agents';
import type { Credentials } from '#client';
import { LiveSettings, makeFolderFor, type Home } from '#config';
import { lockFile } from '#sqlite';
import { Refusal } from '#text';
import { Journal } from './actions/journal.js';
import { Performer } from './actions/performer.js';
import { HubLink } from './hub-link.js';
import { Inventory } from './inventory.js';
import { log } from './log.js';
import { Policy } from './policy.js';
import { TranscriptReads } from './transcript-reads.js';

export { enrol, savedEnrolment } from './enrolment.js';

export interface RunningHostAgent {
  /** Resolves when the hub first has this host's sessions. */
  readonly connected: Promise<void>;
  /** Resolves, with the reason, if the hub will not have this host any more. */
  readonly dismissed: Promise<Refusal>;
  /** Lets actions under way finish. Workers and their tmux servers are left alone. */
  stop(): Promise<void>;
}

/** `credentials` is asked only once this is known to be the home's one host-agent. */
export async function startHostAgent(
  home: Home,
  credentials: () => Promise<Credentials>,
): Promise<RunningHostAgent> {
  const policy = new Policy(new LiveSettings(home.settings, log.warn));
  makeFolderFor(home.host('lock'));
  const unlock = lockFile(home.host('lock'));
  if (!unlock) throw new Refusal('host-agent-running', { home: home.root });
  const hub = await credentials();

  const journal = new Journal(home.host('journal.db'));
  const inventory = new Inventory(adapters, policy);
  const reads = new TranscriptReads(inventory);
  const performer = new Performer(journal, inventory, policy);
  await inventory.start();

  const link = new HubLink(hub, inventory, policy, {
    'transcript.page': (input) => reads.page(input),
    'transcript.slice': (input) => reads.slice(input),
    'action.perform': ({ id, action }) => performer.perform(id, action),
    'action.recall': ({ id }) => performer.recall(id),
  });

  return {
    connected: link.connected,
    dismissed: link.dismissed,
    async stop() {
      link.close();
      await performer.idle();
      inventory.stop();
      journal.close();
      unlock();
    },
  };
}
