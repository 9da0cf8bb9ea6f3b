import { resolve } from 'node:path';
import {
  Exclusions,
  expandHome,
  HostSettings,
  isWithin,
  matchOf,
  pathsIn,
  realPath,
  workspacesOf,
  type Home,
  type Settings,
} from '#config';
import { Refusal, Voice } from '#phrases';
import type { HostMode } from '#protocol';
import { log } from '../log.js';

interface Applied {
  readonly stamp: string;
  readonly settings: Settings['host'];
  readonly exclusions: Exclusions;
}

/** Says what this host allows. Only the host's own settings decide that; the hub has no say. */
export class Policy {
  private readonly source: HostSettings;
  private applied: Applied;
  private keptStamp?: string;

  constructor(
    home: Home,
    private readonly warn = log.warn,
  ) {
    this.source = new HostSettings(home);
    this.applied = this.load();
  }

  /** This is a new object whenever the policy may have changed. */
  get settings(): Settings['host'] {
    return this.current().settings;
  }

  get mode(): HostMode {
    return this.settings.mode;
  }

  assertWritable(): void {
    if (this.mode === 'read-only') throw new Refusal('host-read-only');
  }

  /** `grant` is the kind of grant that a write is done under, or that it would begin. */
  assertPermits(grant: string | undefined): void {
    this.assertWritable();
    if (grant && !this.settings.grants.some((kind) => kind === grant))
      throw new Refusal('grant-forbidden', { kind: grant });
  }

  get workspaces(): Record<string, string> {
    const named = Object.entries(workspacesOf(this.settings));
    return Object.fromEntries(named.map(([name, folder]) => [name, resolve(expandHome(folder))]));
  }

  /** Resolves the exclusions against the disk as it is now, for code that is about to read or change files. */
  get exclusions(): Exclusions {
    return new Exclusions(this.settings.exclude);
  }

  /** This is cheap enough to ask about every session. */
  excludes(path: string): boolean {
    return this.current().exclusions.covers(path);
  }

  /** Looks again at where links and patterns lead, and keeps a copy of the policy for the next start. */
  async refresh(): Promise<void> {
    const applied = this.current();
    const { exclusions } = this;
    if (!exclusions.coversSameAs(applied.exclusions))
      this.applied = { ...applied, settings: { ...applied.settings }, exclusions };
    if (this.keptStamp === applied.stamp) return;
    try {
      await this.source.keep();
      this.keptStamp = applied.stamp;
    } catch (error) {
      log.failure("Keeping a copy of the host's policy", error);
    }
  }

  /** Gives the directory's real path, so that a link inside a workspace cannot lead out of it. */
  assertRunnable(directory: string, withSessions: string[]): string {
    const real = realPath(resolve(directory));
    const isAllowed =
      Object.values(this.workspaces).some((folder) => isWithin(real, realPath(folder))) ||
      [...new Set(withSessions)].some((folder) => realPath(folder) === real);
    if (!isAllowed || this.excludes(directory))
      throw new Refusal('directory-not-allowed', { path: directory });
    return real;
  }

  private current(): Applied {
    if (this.applied.stamp !== this.source.file.stamp) this.applied = this.load();
    return this.applied;
  }

  private load(): Applied {
    const { stamp } = this.source.file;
    const { settings, problems } = this.source.read();
    const unmatched = settings.exclude
      .flatMap(pathsIn)
      .map(matchOf)
      .filter(({ key }) => key !== 'exclude-matches');
    const warning = new Voice('en').tell(...problems, ...unmatched);
    if (warning) this.warn(warning);
    return { stamp, settings, exclusions: new Exclusions(settings.exclude) };
  }
}
