import type { NewSession } from '#protocol';
import { Flag, Text, Whole } from './fields.js';

const optional = true;
const long = { max: Infinity, about: 'At most 64 KB.' };

export class TakeoverBody {
  @Flag('Takes over a busy session too, cutting its turn short.') force?: boolean;
}

export class SendBody extends TakeoverBody {
  @Text(long) text!: string;
  @Text({ optional, many: true, about: 'More sessions to send it to.' }) also?: string[];
  @Flag('Ends the current turn first.') interrupt?: boolean;
}

export class RunBody implements NewSession {
  @Text({ max: 4096, about: 'A path, a workspace, or the project of a session there.' })
  directory!: string;
  @Text({ optional, ...long }) prompt?: string;
  @Text({ optional, max: 60 }) name?: string;
  @Text({ optional, folded: true }) agent?: string;
  @Text({ optional, max: 200 }) model?: string;
}

export class DenyBody {
  @Text({ optional, ...long, about: 'Told to the worker.' }) reason?: string;
}

export class AnswerBody {
  @Text({ ...long, about: '`2`, `1,3`, a label or your own words; `;` between questions.' })
  answer!: string;
}

export class LeaseBody {
  @Whole(1, 60, { optional, about: 'By default, 10.' }) minutes?: number;
}
