import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  exportExtensionCall,
  isPortable,
  planExtensionCall,
  type ExtensionChange,
  type ExtensionName,
  type LocalExtension,
  type LocalInventory,
} from '#features/extensions';
import { phrase, Refusal, render } from '#phrases';
import {
  fold,
  grouped,
  type CallInput,
  type CallResult,
  type FileChange,
  type Outcome,
  type Phrase,
} from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import type { Policy } from '../../core/policy/policy.js';
import type { Inventory } from '../../core/sessions/inventory.js';
import { CHANGES } from './changes.js';
import { copyIn, destinations, exportExtension } from './copying.js';
import { Disk } from './disk.js';
import { Draft } from './draft.js';
import { realignSwitches } from './hook-places.js';
import { knownProjects, projectNamed } from './projects.js';
import { Shelf } from './shelf.js';
import { DECLARED, hasRun, survey, type Found } from './survey.js';

interface Plan {
  readonly change: ExtensionChange;
  readonly files: FileChange[];
  readonly notes: Phrase[];
  readonly commit: () => void;
}

/** Manages this host's skills, servers, hooks and the like. Each call reads the files as they are then. */
export class HostExtensions {
  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly shelfFolder: string,
  ) {}

  async list(): Promise<LocalInventory> {
    const [disk, shelf] = [new Disk(this.policy), new Shelf(this.shelfFolder)];
    const projects = knownProjects(this.inventory, this.policy);
    const extensions: LocalExtension[] = [];
    for (const project of [undefined, ...projects]) {
      for (const agent of DECLARED.keys())
        for (const { listed } of survey(disk, shelf, { agent, project })) extensions.push(listed);
      await yieldToEventLoop();
    }
    const holders = new Set(extensions.map(({ agent }) => agent));
    const agents = [...DECLARED.keys()]
      .filter((name) => hasRun(name) || holders.has(name))
      .map((name) => ({ name, takes: destinations(name).map(({ kind }) => kind) }));
    const manageable = this.policy.settings.manage_extensions && this.policy.mode !== 'read-only';
    return { manageable, agents, projects, problems: [...disk.problems.values()], extensions };
  }

  export({
    keep,
    ...name
  }: CallInput<typeof exportExtensionCall>): CallResult<typeof exportExtensionCall> {
    if (!isPortable(name.kind)) throw new Refusal('extension-not-portable');
    const disk = new Disk(this.policy);
    return exportExtension(
      disk,
      this.findNamed(disk, new Shelf(this.shelfFolder), name, false),
      keep,
    );
  }

  plan(asked: ExtensionChange): CallResult<typeof planExtensionCall> {
    const { change, files, notes } = this.draft(asked, false);
    return { action: { kind: 'extension', change, files }, notes };
  }

  /** Nothing is awaited between the check and the write. */
  perform({ change, files: shown }: ActionOf<'extension'>, attempt: Attempt): Outcome {
    const { files, commit } = this.draft(change, true);
    const differing = [...shown, ...files].find(
      (_, at) => !isDeepStrictEqual(shown[at], files[at]),
    );
    if (differing) throw new Refusal('extension-file-changed', { path: differing.path });
    attempt.begin();
    commit();
    return { state: 'done', reason: phrase('extension-changed') };
  }

  private draft(change: ExtensionChange, isExact: boolean): Plan {
    this.policy.assertWritable();
    if (!this.policy.settings.manage_extensions) throw new Refusal('extensions-unmanaged');
    const draft = new Draft(new Disk(this.policy), new Shelf(this.shelfFolder));
    const { disk, shelf } = draft;
    if (change.verb === 'copy') {
      const [project] = this.scopes(change);

      const copy = { ...change, project };
      const notes = copyIn(draft, copy, survey(disk, shelf, copy));
      return { change: copy, notes, ...draft.finish() };
    }
    const found = this.findNamed(disk, shelf, change, change.verb === 'restore', isExact);
    const { name, project } = found[0]!.listed;
    const before = change.kind === 'hook' ? survey(disk, shelf, { ...change, project }) : [];
    const notes = CHANGES[change.verb](draft, found);
    if (change.kind === 'hook' && (change.verb === 'remove' || change.verb === 'restore'))
      realignSwitches(draft, DECLARED.get(change.agent)!.locations(project), before);
    return { change: { ...change, name, project }, notes, ...draft.finish() };
  }

  /** Says where to look, in order: the project that is named, or else everywhere and then each project. */
  private scopes({ agent, project }: ExtensionName): (string | undefined)[] {
    if (!DECLARED.has(agent))
      throw new Refusal('agent-unknown', { agent, known: [...DECLARED.keys()].join(', ') });
    const known = knownProjects(this.inventory, this.policy);
    return project ? [projectNamed(project, known, this.policy)] : [undefined, ...known];
  }

  /** Finds all that has this name in one scope. `isExact` is for a name that the host itself gave. */
  private findNamed(
    disk: Disk,
    shelf: Shelf,
    wanted: ExtensionName,
    isRemoved: boolean,
    isExact = false,
  ): Found[] {
    const { agent, kind, name } = wanted;
    const within = (project: string | undefined): Found[][] => {
      const byName = grouped(
        survey(disk, shelf, { agent, kind, project }),
        ({ listed }) => listed.name,
      );
      const alike = [...byName.keys()].filter((each) => !isExact && fold(each) === fold(name));
      const found = byName.get(alike.length === 1 ? alike[0]! : name) ?? [];
      return found.some(({ listed }) => !!listed.removed === isRemoved) ? [found] : [];
    };
    const [first, ...others] = this.scopes(wanted);
    const nearest = within(first);
    const matches = nearest.length > 0 || isExact ? nearest : others.flatMap(within);
    if (matches.length > 1) {
      const projects = matches.map(([each]) => each!.listed.project).join(', ');
      throw new Refusal('extension-which-project', { projects });
    }
    if (!matches[0]) {
      const [problem] = disk.problems.values();
      const key = isRemoved ? 'extension-none-removed' : 'extension-unknown';
      const missing = phrase(key, { agent, kind, name });
      if (!problem) throw Refusal.from(missing);
      throw new Refusal('extension-perhaps-unread', { kind, name, cause: render('en', problem) });
    }
    if (matches[0].some(({ listed }) => listed.fixed)) throw new Refusal('extension-fixed');
    return matches[0];
  }
}
