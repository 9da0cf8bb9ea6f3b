import { Text } from './fields.js';

const optional = true;

export class PresetBody {
  @Text({ max: 40 }) name!: string;
  @Text({ like: [/\S/, "a workspace's name"] }) workspace!: string;
  @Text({ optional, max: Infinity, about: 'At most 64 KB.' }) prompt?: string;
  @Text({ optional, folded: true }) agent?: string;
  @Text({ optional, max: 200 }) model?: string;
  @Text({ optional, max: 40 }) check?: string;
}

export class WorktreesQuery {
  @Text({ optional, folded: true }) host?: string;
}

export class RemoveWorktreeBody extends WorktreesQuery {
  @Text({ max: 4096, like: [/\S/, 'a name, a branch or a path'] }) name!: string;
}
