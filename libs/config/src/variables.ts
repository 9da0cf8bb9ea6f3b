/** A program that agentmesh starts gets none of our variables but the home, since any other may hold a secret. */
export function withoutOurVariables<Value>(env: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^AGENTMESH_(?!HOME$|URL$)/.test(name)),
  );
}
