import type { Environment, Storage } from '../../contract/index.js';

export function storageAt(path: string, env: Environment, names: string[]): Storage {
  return {
    path,
    variables: Object.fromEntries(names.map((name) => [name, env[name] || undefined])),
  };
}
