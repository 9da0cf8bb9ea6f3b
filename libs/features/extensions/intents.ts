import { field, gives, intent, listOf, optional, PROPOSES, type InputOf } from '#protocol';
import { EXTENSION_KINDS } from './kinds.js';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

const project = optional(
  field.text({ max: 4096, about: "A project's directory, or the name of its folder." }),
);
const EXTENSION = {
  host: field.name(),
  agent: field.name(),
  kind: field.choice(EXTENSION_KINDS),
  name: field.text(),
  project,
};

export const listExtensions = intent({
  about: "Skills, MCP servers, hooks and the like, from each host's files.",
  route: 'GET /api/extensions',
  role: 'viewer',
  effect: 'read',
  input: {
    host: optional(field.name('Only on this host.')),
    agent: optional(field.name()),
    kind: optional(field.choice(EXTENSION_KINDS)),
    name: optional(field.name('Any part of it.')),
    project,
    removed: field.flag('Adds those that were removed and can be restored.'),
  },
  result: gives.json(schemas, 'ExtensionInventory'),
});

export type ExtensionFilter = InputOf<typeof listExtensions>;

export const proposeExtensionCopy = intent({
  about: 'Proposes copying a skill, an MCP server or a hook from this host.',
  route: 'POST /api/hosts/:host/extensions/copy',
  ...PROPOSES,
  input: {
    ...EXTENSION,
    to: listOf(field.text({ about: 'Each is HOST, HOST:AGENT or HOST:AGENT:PROJECT.' })),
    keep: optional(
      listOf(
        field.text({
          max: 10_000,
          about: "Arguments that the source's owner knows to be no secret, as its file has them.",
        }),
      ),
    ),
  },
});

export const proposeExtensionChange = intent({
  about: 'Proposes enabling, disabling, removing or restoring one.',
  route: 'POST /api/hosts/:host/extensions/:verb',
  ...PROPOSES,
  input: { ...EXTENSION, verb: field.choice(['enable', 'disable', 'remove', 'restore']) },
});
