import type { Command } from 'commander';
import type { Tool } from './mcp-tool.js';

/** Every export of the module is a tool. Only the MCP server loads it. */
export type ToolLoader = () => Promise<Record<string, Tool>>;

/**
 * A feature's `index.ts` exports this. Every command loads that file, so it imports anything
 * heavy only inside the action that needs it.
 */
export interface Feature {
  addCommands(program: Command, features: readonly Feature[]): void;
  readonly loadTools?: ToolLoader;
}
