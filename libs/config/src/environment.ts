import { closest } from 'fastest-levenshtein';
import { Refusal } from '#phrases';
import { settingKeys, tableKeys, valueFromText } from './keys.js';
import { Settings } from './schema.js';

export interface Override {
  readonly variable: string;
  readonly key: string;
  readonly value: unknown;
}

/** `hub.public_url` is `AGENTMESH_HUB_PUBLIC_URL`. */
export function variableFor(key: string): string {
  return `AGENTMESH_${key.replaceAll('.', '_').toUpperCase()}`;
}

/** Whole tables come before single keys. An empty variable is not set. */
export function overridesIn(env: NodeJS.ProcessEnv): Override[] {
  const sections = Object.keys(Settings.shape).map((name) => `${variableFor(name)}_`);
  return Object.keys(env)
    .filter(
      (variable) => env[variable]?.trim() && sections.some((each) => variable.startsWith(each)),
    )
    .sort()
    .map((variable) => {
      const key = keyFor(variable);
      return { variable, key, value: valueFromText(key, env[variable]!.trim()) };
    });
}

function keyFor(variable: string): string {
  const keys = [...tableKeys(), ...settingKeys()];
  for (const key of keys) {
    const names = new RegExp(`^${variableFor(key).replaceAll('*', '(.+?)')}$`)
      .exec(variable)
      ?.slice(1);
    // Only the name of an agent's own variable keeps its case.
    if (names)
      return key.replace(/(\.env\.)?\*/g, (_, env?: string) =>
        env ? env + names.shift()! : names.shift()!.toLowerCase(),
      );
  }
  const nearest = closest(
    variable,
    keys.map((key) => variableFor(key).replaceAll('*', 'NAME')),
  );
  throw new Refusal('setting-unknown', { key: variable, nearest });
}
