import { fold } from '#protocol';
import { directoriesNamed } from '../fleet/directories.js';
import type { HostEntry } from '../fleet/host-entry.js';
import type { Vocabulary } from './verb.js';

/** `hosts` are those that the person may see. */
export function vocabularyOf(
  hosts: HostEntry[],
  currentHost: () => string | undefined,
  isLastResort: boolean,
  isA: Vocabulary['isA'],
): Vocabulary {
  return {
    isA,
    isAgent: (word) => hosts.some((entry) => entry.agent(word)),
    filterFor: (word) => filterFor(hosts, word),
    isDirectory: (word, host = currentHost()) =>
      hosts.some(
        (entry) => (entry.name === host || !host) && directoriesNamed(entry, word).length > 0,
      ),
    isLastResort,
  };
}

export function filterFor(hosts: HostEntry[], word: string): ReturnType<Vocabulary['filterFor']> {
  if (hosts.some(({ name }) => name === word)) return { host: word };
  if (hosts.some(({ enrolled }) => enrolled.owner === word)) return { owner: word };
  for (const { sessions } of hosts) {
    for (const { agent, project } of sessions.values()) {
      if (agent === word) return { agent };
      if (fold(project) === word) return { project: word };
    }
  }
  return undefined;
}
