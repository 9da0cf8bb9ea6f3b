import { findCredentials, HubClient, shellAndTerminal, type Credentials } from '#client';

export function connect(credentials: Credentials = findCredentials()): HubClient {
  return new HubClient(credentials, headers);
}

/** For a list that is printed with numbers. No other list changes what a row number means. */
export function connectForRows(): HubClient {
  return new HubClient(findCredentials(), async () => ({
    ...(await headers()),
    'x-agentmesh-rows': 'shown',
  }));
}

async function headers(): Promise<Record<string, string>> {
  return { 'x-agentmesh-client': 'cli', 'x-agentmesh-shell': (await shellAndTerminal()).join() };
}

/** A path with whatever the user typed safely inside it. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  // No escape keeps these from being read as steps in a path.
  const wrong = values.find((value) => /^\.{0,2}$/.test(value));
  if (wrong !== undefined) throw new Error(`"${wrong}" names nothing. Give a name or an id.`);
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}
