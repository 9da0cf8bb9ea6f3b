/** How an agent is told of an MCP server, for all of a user's projects. */
export type McpRegistration =
  | {
      /** Arguments for the agent's own command. */
      add(name: string, server: string[]): string[];
      remove(name: string): string[];
    }
  | {
      /** A JSON file, in which the member `under` holds the servers by name. */
      path(): string;
      readonly under: string;
      entry(server: string[]): object;
    };

/** For the `mcp add` and `mcp remove` commands that most agents have. */
export function mcpCommands(flags: string[], beforeServer = ['--']): McpRegistration {
  return {
    add: (name, server) => ['mcp', 'add', ...flags, name, ...beforeServer, ...server],
    remove: (name) => ['mcp', 'remove', ...flags, name],
  };
}
