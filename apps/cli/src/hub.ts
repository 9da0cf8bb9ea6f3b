import { findCredentials, HubClient, type Credentials } from '#client';

export function connect(credentials: Credentials = findCredentials()): HubClient {
  return new HubClient(credentials, { 'x-agentmesh-client': 'cli' });
}

/** A path with whatever the user typed safely inside it. */
export function route(parts: TemplateStringsArray, ...values: string[]): string {
  // No escape keeps these from being read as steps in a path.
  const wrong = values.find((value) => /^\.{0,2}$/.test(value));
  if (wrong !== undefined) throw new Error(`"${wrong}" names nothing. Give a name or an id.`);
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}
