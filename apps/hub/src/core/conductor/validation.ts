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
  maxLength,
  Min,
  ValidateBy,
  ValidateIf,
  validateSync,
} from 'class-validator';
import { Refusal } from '#phrases';
import { fold, type FieldRules, type Fields, type Values } from '#protocol';
import { assertShallow } from './nesting.js';

const MOST_MEMBERS = 500;
const MOST_CHARS = 1000;

const classes = new WeakMap<Fields, new () => object>();

/** Gives the input with its values tidied, or refuses it and names every member that is wrong. */
export function validated<Declared extends Fields>(
  fields: Declared,
  given: unknown,
): Values<Declared> {
  assertShallow(given);
  const input: Record<string, unknown> = {};
  const causes: string[] = [];
  for (const [name, value] of Object.entries(given ?? {})) {
    if (!Object.hasOwn(fields, name)) causes.push(`property ${name} should not exist`);
    else if (value !== undefined) input[name] = tidied(fields[name]!, value);
  }
  const instance = Object.assign(new (classFor(fields))(), input);
  for (const { constraints } of validateSync(instance, {
    stopAtFirstError: true,
    forbidUnknownValues: false,
  }))
    causes.push(...Object.values(constraints ?? {}));
  if (causes.length > 0) throw new Refusal('input-invalid', { cause: causes.join('; ') });
  return input as Values<Declared>;
}

/** The validator's own words are only English, so this is asked first in a chat. */
export function assertShortEnough(fields: Fields, given: Readonly<Record<string, unknown>>): void {
  for (const [name, rules] of Object.entries(fields)) {
    const limit = rules.type === 'text' ? (rules.max ?? MOST_CHARS) : Infinity;
    if ([given[name]].flat().some((each) => typeof each === 'string' && !maxLength(each, limit)))
      throw new Refusal('value-too-long', { name, limit });
  }
}

/** Everything in a query is text, so numbers and flags are read from that too. */
function tidied(rules: FieldRules, value: unknown): unknown {
  if (rules.isList && Array.isArray(value))
    return value.map((member) => tidied({ ...rules, isList: false }, member));
  if (typeof value !== 'string') return value;
  if (rules.type === 'int') return Number(value);
  if (rules.type === 'flag')
    return /^(true|1|)$/.test(value) ? true : /^(false|0)$/.test(value) ? false : value;
  return rules.type === 'choice' || (rules.type === 'text' && rules.folded) ? fold(value) : value;
}

function classFor(fields: Fields): new () => object {
  const known = classes.get(fields);
  if (known) return known;
  class Input {}
  for (const [name, rules] of Object.entries(fields)) {
    const decorators = [
      ...(rules.isOptional ? [ValidateIf((_, value) => value !== undefined)] : []),
      ...(rules.isList ? [IsArray(), ArrayMaxSize(MOST_MEMBERS)] : []),
      ...decoratorsFor(rules, rules.isList),
    ];
    for (const decorate of decorators) decorate(Input.prototype, name);
  }
  classes.set(fields, Input);
  return Input;
}

function decoratorsFor(rules: FieldRules, each = false): PropertyDecorator[] {
  switch (rules.type) {
    case 'text': {
      const { max = MOST_CHARS, like } = rules;
      return [
        IsString({ each }),
        ...(max === Infinity ? [] : [MaxLength(max, { each })]),
        ...(like ? [Matches(like[0], { each, message: `$property must be ${like[1]}` })] : []),
      ];
    }
    case 'int':
      return [IsInt({ each }), Min(rules.min, { each }), Max(rules.max, { each })];
    case 'flag':
      return [IsBoolean({ each })];
    case 'choice':
      return [IsIn(rules.values, { each })];
    case 'data':
      return [
        ValidateBy(
          { name: 'fits', validator: { validate: rules.fits } },
          { each, message: rules.complaint },
        ),
      ];
  }
}
