import type { Key, Table } from '#documents';
import type { PortableServer } from '#features/extensions';
import type { Phrase } from '#protocol';

/** This declares where an agent keeps its skills, servers, hooks and the like, and in what form. */
export interface Extensions {
  /** It exists once the agent has run here. */
  folder(): string;
  /**
   * Returns the locations of one project, or without one, those that apply everywhere. Listing and
   * writing both go by this one list, so nothing can be written that would not be listed.
   */
  locations(project?: string): Location[];
}

export type Location = OneFile | Files | Skills | Servers | HookTable | Plugins;

interface Place {
  /** Returns the agent's own ways of turning one off. The first is the one that agentmesh uses. */
  switches?(item: Item): Switch[];
  /** This is set when these are another agent's files, which this one also reads and must not move. */
  readonly owner?: string;
}

interface Destination extends Place {
  /** A copy of an extension of its kind is put in this location. */
  readonly takesCopies?: true;
}

/** An item is one extension, as it is found in a location. */
export interface Item {
  readonly name: string;
  /** This is its own file or folder, or the file that has it as an entry. */
  readonly path: string;
  /** These keys lead to the entry. There are none for a file or a folder. */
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

/** The table holds events, each with a list of `{ matcher, hooks }`. */
export interface HookTable extends Destination, Entries {
  readonly kind: 'hook';
  readonly format: HookFormat;
}

/** Plugins are either a table by name or a list of packages. */
export interface Plugins extends Place, Entries {
  readonly kind: 'plugin';
}

export type Switch = { readonly file: string; readonly at: readonly Key[] } & (
  | {
      /** This value turns it off. */
      readonly off: string | boolean;
      /** A setting that is not on by default needs this value to turn it on. */
      readonly on?: boolean;
      /** It turns others off too, so agentmesh reports it and leaves it. */
      readonly isBroad?: boolean;
    }
  | {
      /** It is off while the list has this. */
      readonly listed: unknown;
      /** Recognises other ways in which the list may say so. */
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
  /** This maps each portable name of an event to the agent's. */
  readonly events: Readonly<Record<string, string>>;
  /** This does the same for the tools and occasions that a matcher can name. */
  readonly matches: Readonly<Record<string, string>>;
  readonly timeoutUnitMs: number;
  /** This variable holds the project's directory while a hook runs. */
  readonly projectVariable?: string;
  /** Its switch names a hook by its place in a list. */
  readonly switchesByPlace?: boolean;
  /** A person is told this when a hook is added or taken out. */
  readonly caution?: Phrase;
}
