import { Injectable } from '@nestjs/common';
import {
  exportExtensionCall,
  EXTENSION_LIMITS,
  extensionLabel,
  folderName,
  listExtensions,
  listExtensionsCall,
  planExtensionCall,
  proposeExtensionChange,
  proposeExtensionCopy,
  type Extension,
  type ExtensionChange,
  type ExtensionFilter,
  type ExtensionInventory,
  type LocalInventory,
} from '#features/extensions';
import { Refusal } from '#phrases';
import { fold, type InputOf, type Proposal, type Step } from '#protocol';
import { mayCarryOut } from '../../core/access/authority.js';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import type { HostEntry } from '../../core/fleet/host-entry.js';
import { HostFanOut } from '../../core/fleet/host-fan-out.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { withVariantsNumbered } from './variants.js';

const TARGET = /^([^:：]+)(?:[:：]([^:：]+)(?:[:：](.+))?)?$/;

/** The hub keeps no inventory: it asks every host at once, each time. */
@Injectable()
export class ExtensionsService {
  constructor(
    private readonly fanOut: HostFanOut,
    private readonly links: HostLinks,
    private readonly targets: Targets,
    private readonly proposals: Proposals,
  ) {}

  @Handles(listExtensions)
  async list(caller: Caller, filter: InputOf<typeof listExtensions>): Promise<ExtensionInventory> {
    const hosts = this.fanOut.hosts(caller, filter.host);
    const results = await this.fanOut.call(hosts, listExtensionsCall, () => ({}));
    const inventories = results.map(({ entry, result, error }) => ({
      host: entry.name,
      isOwn: mayCarryOut(caller.person, 'extension', entry.enrolled),
      ...(result ?? failedInventory(error)),
    }));
    const agent = filter.agent;
    return {
      hosts: inventories.map(({ host, manageable, agents, projects, problems }) => ({
        host,
        manageable,
        projects,
        problems,
        agents: agents.filter(({ name }) => !agent || name === agent),
      })),
      extensions: withVariantsNumbered(inventories).filter((each) => matches(each, filter)),
    };
  }

  @Handles(proposeExtensionChange)
  async change(
    caller: Caller,
    { host, ...change }: InputOf<typeof proposeExtensionChange>,
  ): Promise<Proposal> {
    return this.proposals.propose(caller, [await this.step(this.changeable(caller, host), change)]);
  }

  @Handles(proposeExtensionCopy)
  async copy(
    caller: Caller,
    { host, to, keep = [], ...extension }: InputOf<typeof proposeExtensionCopy>,
  ): Promise<Proposal> {
    const source = this.fanOut.hosts(caller, host)[0]!;
    // Anybody else could use it to test guesses at a password.
    if (keep.length > 0 && !mayCarryOut(caller.person, 'extension', source.enrolled))
      throw new Refusal('extension-keep-not-yours', {
        host: source.name,
        owner: source.enrolled.owner,
      });
    const from = { host: source.name, agent: extension.agent };
    const wanted = to.map((target) => {
      const [, name = '', agent = from.agent, project] = TARGET.exec(target.trim()) ?? [];
      return { entry: this.changeable(caller, name || target), agent: fold(agent), project };
    });
    const places = new Map(
      wanted.map((each) => [[each.entry.name, each.agent, each.project].join(), each]),
    );
    places.delete([from.host, from.agent, extension.project].join());
    if (places.size === 0 || places.size > EXTENSION_LIMITS.targets)
      throw new Refusal('extension-targets', { most: EXTENSION_LIMITS.targets });
    const copy = await this.links.call(from.host, exportExtensionCall, { ...extension, keep });
    const steps = [...places.values()].map(({ entry, agent, project }) =>
      this.step(entry, { verb: 'copy', kind: extension.kind, agent, project, from, ...copy }).catch(
        ({ message: cause }: Error) => {
          throw new Refusal('extension-refused-by', { target: `${entry.name}:${agent}`, cause });
        },
      ),
    );
    return this.proposals.propose(caller, await Promise.all(steps));
  }

  private changeable(caller: Caller, host: string): HostEntry {
    const entry = this.targets.writableHost(caller, host);
    if (mayCarryOut(caller.person, 'extension', entry.enrolled)) return entry;
    throw new Refusal('extensions-not-yours', { host: entry.name, owner: entry.enrolled.owner });
  }

  private async step({ name: host, enrolled }: HostEntry, change: ExtensionChange): Promise<Step> {
    const { action, notes } = await this.links.call(host, planExtensionCall, change);
    return { action, host, owner: enrolled.owner, label: extensionLabel(action.change), notes };
  }
}

function failedInventory(error: unknown): LocalInventory {
  const problems = [Refusal.reasonFor(error)];
  return { manageable: false, agents: [], projects: [], extensions: [], problems };
}

function matches(extension: Extension, filter: ExtensionFilter): boolean {
  const { agent, kind, name, project = '', removed } = extension;
  return (
    (!removed || !!filter.removed) &&
    (!filter.agent || agent === filter.agent) &&
    (!filter.kind || kind === filter.kind) &&
    (!filter.name || fold(name).includes(filter.name)) &&
    (!filter.project || [project, folderName(project)].map(fold).includes(fold(filter.project)))
  );
}
