// Each of these both validates a field and describes it in the OpenAPI document.
import { applyDecorators } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform } from 'class-transformer';
import {
  ArrayMaxSize,
  IsArray,
  IsBoolean,
  IsIn,
  IsInt,
  IsString,
  Matches,
  Max,
  MaxLength,
  Min,
  ValidateIf,
} from 'class-validator';
import { fold } from '#protocol';

interface Field {
  optional?: boolean;
  about?: string;
}

interface TextField extends Field {
  max?: number;
  many?: boolean;
  /** A pattern, and the same in words for the error. */
  like?: [RegExp, string];
  /** Case and full-width forms are ignored. */
  folded?: boolean;
}

function field(
  { optional, about }: Field,
  schema: ApiPropertyOptions,
  ...rules: PropertyDecorator[]
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, description: about, required: !optional } as ApiPropertyOptions),
    ...(optional ? [ValidateIf((_, value) => value !== undefined)] : []),
    ...rules,
  );
}

function tidied(change: (text: string) => unknown): PropertyDecorator {
  const tidy = (value: unknown): unknown => (typeof value === 'string' ? change(value) : value);
  return Transform(({ value }) => (Array.isArray(value) ? value.map(tidy) : tidy(value)));
}

export function Text(options: TextField = {}): PropertyDecorator {
  const { max = 1000, many: each, like, folded } = options;
  return field(
    options,
    { type: String, isArray: each, pattern: like?.[0].source },
    ...(folded ? [tidied(fold)] : []),
    ...(each ? [IsArray(), ArrayMaxSize(500)] : []),
    IsString({ each }),
    ...(max === Infinity ? [] : [MaxLength(max, { each })]),
    ...(like ? [Matches(like[0], { each, message: `$property must be ${like[1]}` })] : []),
  );
}

export function OneOf(values: readonly string[], options: Field = {}): PropertyDecorator {
  return field(options, { type: String, enum: [...values] }, tidied(fold), IsIn(values));
}

export function Whole(minimum: number, maximum: number, options: Field = {}): PropertyDecorator {
  const schema = { type: 'integer', minimum, maximum } as const;
  return field(options, schema, tidied(Number), IsInt(), Min(minimum), Max(maximum));
}

export function Flag(about: string): PropertyDecorator {
  const meaning = (text: string): unknown =>
    /^(true|1|)$/.test(text) ? true : /^(false|0)$/.test(text) ? false : text;
  return field({ optional: true, about }, { type: Boolean }, tidied(meaning), IsBoolean());
}
