import { ApiProperty } from '@nestjs/swagger';
import { IsObject } from 'class-validator';
import {
  HOST_NAME,
  LANGUAGES,
  PERSON_NAME,
  ROLES,
  TOKEN_KINDS,
  type Language,
  type Role,
  type TokenKind,
} from '#protocol';
import type { AuditQuery } from '../../audit/audit.service.js';
import { Flag, OneOf, Text, Whole } from './fields.js';

const optional = true;
const folded = true;
const IN_WORDS = 'up to 40 letters, digits, dots, dashes and underscores';
const SENDER: [RegExp, string] = [/^[\w-]+:\S+$/, 'written PLATFORM:SENDER, like feishu:ou_123'];

export class InviteBody {
  @Text({ folded, like: [HOST_NAME, IN_WORDS] }) name!: string;
  @Text({ folded, optional, about: 'By default, you.' }) owner?: string;
  @Flag('For a host that has joined, and is to join anew.') again?: boolean;
}

export class OwnerBody {
  @Text({ folded }) owner!: string;
}

class Preferences {
  @Text({ folded, optional, many: true, about: 'Hosts to grant, or `["all"]`.' }) hosts?: string[];
  @OneOf(['auto', ...LANGUAGES], { optional }) language?: Language | 'auto';
  @Text({ optional, about: 'For their schedules, such as Asia/Shanghai.' }) timeZone?: string;
}

export class PersonChangesBody extends Preferences {
  @OneOf(ROLES, { optional }) role?: Role;
}

export class NewPersonBody extends Preferences {
  @Text({ folded, like: [PERSON_NAME, IN_WORDS] }) name!: string;
  @OneOf(ROLES) role!: Role;
  @Text({ optional, many: true, like: SENDER }) links?: string[];
}

export class LinkBody {
  @Text({ like: SENDER }) sender!: string;
}

export class NewTokenBody {
  @OneOf(TOKEN_KINDS) kind!: TokenKind;
  @Text({ folded, optional, about: 'Whose it is; by default, yours.' }) person?: string;
}

export class AuditFilter implements AuditQuery {
  @Text({ folded, optional }) person?: string;
  @Text({ folded, optional }) host?: string;
  @Text({ optional, about: 'Any part of the id.' }) session?: string;
  @Text({ folded, optional, about: 'Such as `host.revoked`. Records only.' }) event?: string;
  @Whole(1, Number.MAX_SAFE_INTEGER, { optional, about: "A record's id." }) before?: number;
  @Whole(1, 1000, { optional }) last = 50;
}

export class SignInBody {
  @Text({ about: "A person's token, or the code of a sign-in link." }) token!: string;
}

export class SettingsBody {
  @ApiProperty({
    type: 'object',
    additionalProperties: true,
    description: 'By dotted key; null unsets one.',
  })
  @IsObject()
  values!: Record<string, unknown>;
}
