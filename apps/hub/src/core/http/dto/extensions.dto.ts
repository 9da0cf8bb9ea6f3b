import {
  EXTENSION_KINDS,
  type ExtensionFilter,
  type ExtensionKind,
  type ExtensionName,
  type ExtensionVerb,
} from '#features/extensions';
import { Flag, OneOf, Text } from './fields.js';

const optional = true;
const project = { optional, max: 4096, about: "A project's directory, or the name of its folder." };

export class ExtensionsQuery implements ExtensionFilter {
  @Text({ optional }) host?: string;
  @Text({ optional }) agent?: string;
  @OneOf(EXTENSION_KINDS, { optional }) kind?: ExtensionKind;
  @Text({ optional, about: 'Any part of it.' }) name?: string;
  @Text(project) project?: string;
  @Flag('Adds those that were removed and can be restored.') removed?: boolean;
}

export class ExtensionBody implements ExtensionName {
  @Text({ folded: true }) agent!: string;
  @OneOf(EXTENSION_KINDS) kind!: ExtensionKind;
  @Text() name!: string;
  @Text(project) project?: string;
}

export class ExtensionCopyBody extends ExtensionBody {
  @Text({ many: true, about: 'Each is HOST, HOST:AGENT or HOST:AGENT:PROJECT.' }) to!: string[];
  @Text({
    optional,
    many: true,
    max: 10_000,
    about: "Arguments that the source's owner knows to be no secret, as its file has them.",
  })
  keep?: string[];
}

export class ExtensionRoute {
  @Text() host!: string;
  @OneOf(['enable', 'disable', 'remove', 'restore']) verb!: Exclude<ExtensionVerb, 'copy'>;
}
