/** For a program that agentmesh starts. Any of our variables but the home may hold a secret. */
export function withoutOurVariables<Value>(env: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^AGENTMESH_(?!HOME$|URL$)/.test(name)),
  );
}
