import { findCredentials, HubClient, shellAndTerminal, type Credentials } from '#client';

const CLIENT = { 'x-agentmesh-client': 'cli' };

export function connect(credentials: Credentials = findCredentials()): HubClient {
  // Finding the shell takes a run of `ps` on macOS, and only a row number needs it.
  const mayNameRow = process.argv.slice(2).some((word) => /^\P{L}+$/u.test(word));
  return new HubClient(credentials, mayNameRow ? withShell : CLIENT);
}

/** This is for a list that is printed with numbers. No other list changes what a row number means. */
export function connectForRows(): HubClient {
  return new HubClient(findCredentials(), async () => ({
    ...(await withShell()),
    'x-agentmesh-rows': 'shown',
  }));
}

async function withShell(): Promise<Record<string, string>> {
  return { ...CLIENT, 'x-agentmesh-shell': (await shellAndTerminal()).join() };
}
