import type { Key, Table } from '#documents';
import type { Phrase, PortableServer } from '#protocol';

/** Where an agent keeps its skills, servers, hooks and the like, and in what form. */
export interface Extensions {
  /** It exists once the agent has run here. */
  folder(): string;
  /**
   * Those of one project, or without one, those that apply everywhere. Listing and writing both go
   * by this one list, so nothing can be written that would not be listed.
   */
  locations(project?: string): Location[];
}

export type Location = OneFile | Files | Skills | Servers | HookTable | Plugins;

interface Place {
  /** The agent's own ways of turning one off. The first is the one that agentmesh uses. */
  switches?(item: Item): Switch[];
  /** Set when these are another agent's files, which this one also reads and must not move. */
  readonly owner?: string;
}

interface Destination extends Place {
  /** Set on the location where a copy of its kind is put. */
  readonly takesCopies?: true;
}

/** One extension, as it is found in a location. */
export interface Item {
  readonly name: string;
  /** Its own file or folder, or the file that has it as an entry. */
  readonly path: string;
  /** Where in that file; empty for a file or a folder. */
  readonly at: readonly Key[];
  readonly value?: unknown;
}

export interface OneFile extends Place {
  readonly kind: 'settings' | 'rules' | 'memory';
  readonly file: string;
}

export interface Files extends Place {
  readonly kind: 'plugin' | 'subagent' | 'rules' | 'memory';
  readonly folder: string;
  /** Each file with such a name is one. */
  readonly files?: RegExp;
  /** Each folder with such a file is one. */
  readonly marker?: string;
  readonly nested?: boolean;
  /** It goes by the `name` written inside it, and not by that of its file. */
  readonly namedInside?: boolean;
}

export interface Skills extends Destination, Pick<Files, 'folder' | 'nested' | 'namedInside'> {
  readonly kind: 'skill';
}

interface Entries {
  readonly file: string;
  readonly at: readonly string[];
}

export interface Servers extends Destination, Entries {
  readonly kind: 'mcp';
  readonly format: ServerFormat;
}

/** Events, each with a list of `{ matcher, hooks }`. */
export interface HookTable extends Destination, Entries {
  readonly kind: 'hook';
  readonly format: HookFormat;
}

/** A table by name, or a list of packages. */
export interface Plugins extends Place, Entries {
  readonly kind: 'plugin';
}

export type Switch = { readonly file: string; readonly at: readonly Key[] } & (
  | {
      /** The value that turns it off. */
      readonly off: string | boolean;
      /** For a setting that is not on by default. */
      readonly on?: boolean;
      /** It turns others off too, so agentmesh reports it and leaves it. */
      readonly isBroad?: boolean;
    }
  | {
      /** It is off while the list has this. */
      readonly listed: unknown;
      /** Other ways in which the list may say so. */
      readonly means?: (element: unknown) => boolean;
    }
);

/** Variables are written `${NAME}` on the portable side, whatever the agent's own way is. */
export interface ServerFormat {
  /** Throws if the entry is not a server. */
  read(entry: unknown): PortableServer;
  /** Throws a Refusal that names what the agent cannot express. `extra` is not its concern. */
  write(server: PortableServer): Table;
}

/** The portable names of events and tools are Claude Code's, which most agents have taken over. */
export interface HookFormat {
  /** From the portable name to the agent's. */
  readonly events: Readonly<Record<string, string>>;
  /** Likewise, for the tools and occasions that a matcher can name. */
  readonly matches: Readonly<Record<string, string>>;
  readonly timeoutUnitMs: number;
  /** Holds the project's directory while a hook runs. */
  readonly projectVariable?: string;
  /** Its switch names a hook by its place in a list. */
  readonly switchesByPlace?: boolean;
  /** What to know when a hook is added or taken out. */
  readonly caution?: Phrase;
}
