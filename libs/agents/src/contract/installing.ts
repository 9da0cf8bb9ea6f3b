import type { Quota } from './archive.js';

/** `agentmesh hooks install` adds either entries in the agent's settings or a plugin of its own. */
export type Hooks = {
  path(): string;
  /** Absent unless the agent tells its status line something that its transcripts lack. */
  readonly statusLine?: StatusLine;
  /**
   * This is set when the hook is the only evidence of which process runs which session. It returns
   * the agent's folder, which shows that the agent is in use even where it is not on the PATH.
   */
  neededIn?(): string;
} & (
  | {
      /** Each of these lists in that JSON file gets an entry. */
      readonly lists: readonly (readonly string[])[];
      /** `command` passes the hook's input to the source's `hook`. */
      entry(command: string): object;
      /** The entry names this file, which comes and goes with it. */
      readonly script?: { path(): string; content(): string };
    }
  | { content(): string }
);

/** An agent gives its status line's command a JSON object with a `session_id`, and the hook keeps a copy. */
export interface StatusLine {
  /** This member of the settings holds `{ type: 'command', command }`. */
  readonly setting: string;
  /** `at` is the time of the response that the input's figures came with. */
  read(input: object, at: number): { quotas: Quota[]; window?: number };
}

/** `agentmesh mcp install` tells an agent of its server in one of these ways, for all projects. */
export type McpRegistration =
  | {
      /** Both return arguments for the agent's own command. */
      add(name: string, server: string[]): string[];
      remove(name: string): string[];
    }
  | {
      /** In this JSON file, the member `under` holds the servers by name. */
      path(): string;
      readonly under: string;
      entry(server: string[]): object;
    };
