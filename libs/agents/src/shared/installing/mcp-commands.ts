import type { McpRegistration } from '../../contract/index.js';

/** Uses the `mcp add` and `mcp remove` commands that most agents have. */
export function mcpCommands(flags: string[], beforeServer = ['--']): McpRegistration {
  return {
    add: (name, server) => ['mcp', 'add', ...flags, name, ...beforeServer, ...server],
    remove: (name) => ['mcp', 'remove', ...flags, name],
  };
}
