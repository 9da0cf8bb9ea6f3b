import { grouped } from '#protocol';
import { EXTENSION_KINDS, isPortable, type ExtensionKind } from './kinds.js';
import type { Extension, ExtensionInventory } from './schemas.js';

export const STANDINGS = ['enabled', 'different', 'disabled', 'removed', 'missing'] as const;
export type Standing = (typeof STANDINGS)[number];

/** A cell is one extension at one agent of one host. */
export interface MatrixCell {
  readonly host: string;
  readonly agent: string;
  /** This is the project's directory on that host. */
  readonly project?: string;
  readonly standing: Standing;
  /** It is absent when the extension is missing. */
  readonly extension?: Extension;
}

/** A row is one extension across the fleet. Where it could not be, there is no cell. */
export interface MatrixRow {
  readonly key: string;
  readonly kind: ExtensionKind;
  readonly name: string;
  /** It is set for a kind that is compared only within one agent. */
  readonly agent?: string;
  /** A project is recognised on other hosts by this, the name of its folder. */
  readonly project?: string;
  readonly cells: MatrixCell[];
}

export function folderName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** It lines the fleet's extensions up by name. The version that most have is the one to differ from. */
export function compareExtensions({ hosts, extensions }: ExtensionInventory): MatrixRow[] {
  const groups = grouped(extensions, ({ agent, owner = agent, kind, name, project = '' }) =>
    JSON.stringify([kind, name, folderName(project), isPortable(kind) ? '' : owner]),
  );
  const places = hosts.map((host) => ({ ...host, named: grouped(host.projects, folderName) }));
  const rows = [...groups].map(([key, members]): MatrixRow => {
    const { kind, name, project: path, agent: first, owner = first } = members[0]!;
    const project = path && folderName(path);
    const usual = commonest(members.filter(({ removed }) => !removed));
    const held = grouped(members, ({ host, agent }) => `${host} ${agent}`);
    const holders = new Set(members.map(({ agent }) => agent));
    const cells = places.flatMap(({ host, agents, named }) =>
      agents.flatMap(({ name: agent, takes }): MatrixCell[] => {
        const here = held.get(`${host} ${agent}`) ?? [];
        const extension = here.find(({ removed }) => !removed) ?? here[0];
        if (extension) {
          const standing = standingOf(extension, usual);
          return [{ host, agent, project: extension.project, standing, extension }];
        }
        const directory = project && named.get(project)?.[0];
        const couldHave = (takes.includes(kind) || holders.has(agent)) && (!project || directory);
        return usual && couldHave ? [{ host, agent, project: directory, standing: 'missing' }] : [];
      }),
    );
    return { key, kind, name, agent: isPortable(kind) ? undefined : owner, project, cells };
  });
  const rank = ({ kind }: MatrixRow): number => EXTENSION_KINDS.indexOf(kind);
  return rows.sort((a, b) => rank(a) - rank(b) || (a.key < b.key ? -1 : 1));
}

function standingOf({ removed, enabled, digest }: Extension, usual: string | undefined): Standing {
  if (removed) return 'removed';
  return !enabled ? 'disabled' : digest === usual ? 'enabled' : 'different';
}

/** A folder that several agents read has one vote. */
function commonest(members: Extension[]): string | undefined {
  const votes = [...grouped(members, ({ digest }) => digest)].map(([digest, alike]) => ({
    digest,
    count: new Set(alike.map(({ host, path }) => `${host} ${path}`)).size,
  }));
  return votes.sort((a, b) => b.count - a.count)[0]?.digest;
}
