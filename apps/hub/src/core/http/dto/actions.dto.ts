import { ApiPropertyOptional } from '@nestjs/swagger';
import { ValidateBy, ValidateIf } from 'class-validator';
import { Choice } from '#protocol';
import type { NewSession } from '../../conductor/old-intents.js';
import { Flag, Text, Whole } from './fields.js';

const optional = true;
const long = { max: Infinity, about: 'At most 64 KB.' };

export class TakeoverBody {
  @Flag('Takes over a busy session too, cutting its turn short.') force?: boolean;
}

class Later {
  @Text({
    optional,
    max: 100,
    about: 'Makes it a schedule: a cron expression, `every weekday at 9`, `in 2 hours`.',
  })
  when?: string;
  @Text({ optional, max: 100, about: "By default yours, or else the hub's." }) timeZone?: string;
  @Text({ optional, max: 40, about: "One of the workspace's checks, to run when the turn ends." })
  check?: string;
}

export class SendBody extends Later {
  @Flag('Takes over a busy session too, cutting its turn short.') force?: boolean;
  @Text(long) text!: string;
  @Text({ optional, many: true, about: 'More sessions to send it to.' }) also?: string[];
  @Flag('Ends the current turn first.') interrupt?: boolean;
}

export class NewSessionBody extends Later implements NewSession {
  @Text({ optional, max: 200, about: 'A new branch, to work on in a worktree of its own.' })
  worktree?: string;
  @Text({ optional, ...long }) prompt?: string;
  @Text({ optional, max: 60 }) name?: string;
  @Text({ optional, folded: true }) agent?: string;
  @Text({ optional, max: 200 }) model?: string;
}

export class RunBody extends NewSessionBody {
  @Text({ max: 4096, about: 'A path, a workspace, or the project of a session there.' })
  directory!: string;
}

export class PresetRunBody extends NewSessionBody {
  @Text({ optional, folded: true, about: 'By default, the least busy that can run it.' })
  host?: string;
}

export class DenyBody {
  @Text({ optional, ...long, about: 'Told to the worker.' }) reason?: string;
}

export class AnswerBody {
  @Text({
    optional,
    ...long,
    about: 'As in chat: `2`, `1,3`, a label or your own words; `;` between questions.',
  })
  answer?: string;

  @ApiPropertyOptional({
    description: 'In place of `answer`, for each question: a list of labels, or your own words.',
    type: 'array',
    items: { oneOf: [{ type: 'array', items: { type: 'string' } }, { type: 'string' }] },
  })
  @ValidateIf(({ answer, choices }: AnswerBody) => answer === undefined || choices !== undefined)
  @ValidateBy(
    {
      name: 'choices',
      validator: {
        validate: (choices, field) =>
          (field!.object as AnswerBody).answer === undefined &&
          Choice.array().safeParse(choices).success,
      },
    },
    { message: 'give either answer, or choices with a list of labels or a text for each question' },
  )
  choices?: Choice[];
}

export class LeaseBody {
  @Whole(1, 60, { optional, about: 'By default, 10.' }) minutes?: number;
}
