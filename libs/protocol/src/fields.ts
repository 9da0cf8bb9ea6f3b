// These are plain data, so that the CLI and the console can hold a declaration without a validator.

interface Described {
  readonly about?: string;
}

export interface TextRules extends Described {
  /** The most characters; 1,000 by default. */
  readonly max?: number;
  /** A pattern, and the same in words for the error. */
  readonly like?: readonly [RegExp, string];
  /** Case and full-width forms are ignored. */
  readonly folded?: boolean;
}

export type FieldRules = Described & {
  readonly isOptional: boolean;
  /** The value is a list, and the rules hold for each member. */
  readonly isList?: boolean;
  /** Over HTTP it is given in the query, even if the route has a body. */
  readonly inQuery?: boolean;
} & (
    | ({ readonly type: 'text'; readonly namesSession?: boolean } & TextRules)
    | { readonly type: 'int'; readonly min: number; readonly max: number }
    | { readonly type: 'flag' }
    | { readonly type: 'choice'; readonly values: readonly string[] }
    | {
        readonly type: 'data';
        readonly complaint: string;
        readonly schema: object;
        readonly fits: (value: unknown) => boolean;
      }
  );

/** One member of an intent's input. `value` is never set, and only carries its type. */
export type Field<Value = unknown, IsOptional extends boolean = boolean> = FieldRules & {
  readonly isOptional: IsOptional;
  readonly value?: Value;
};

export type Fields = Readonly<Record<string, Field>>;

type ValueOf<Declared extends Field> = Exclude<Declared['value'], undefined>;
type OptionalNames<Declared extends Fields> = {
  [Name in keyof Declared]: Declared[Name]['isOptional'] extends false ? never : Name;
}[keyof Declared];

export type Values<Declared extends Fields> = {
  [Name in Exclude<keyof Declared, OptionalNames<Declared>>]: ValueOf<Declared[Name]>;
} & { [Name in OptionalNames<Declared>]?: ValueOf<Declared[Name]> };

export const field = {
  text: (rules: TextRules = {}): Field<string, false> => ({
    ...rules,
    type: 'text',
    isOptional: false,
  }),

  /** A host's, a person's or an agent's name, or a code. */
  name: (about?: string): Field<string, false> => field.text({ folded: true, about }),

  /** The handler refuses one above the limit, in words that name it. */
  longText: (about = 'At most 64 KB.'): Field<string, false> =>
    field.text({ max: Infinity, about }),

  /** Any way of naming a session. In a chat, leaving it out means the current one. */
  session: (about = 'Its id, a unique prefix or its name.'): Field<string, true> => ({
    type: 'text',
    namesSession: true,
    isOptional: true,
    about,
  }),

  int: (min: number, max: number, about?: string): Field<number, false> => ({
    type: 'int',
    min,
    max,
    about,
    isOptional: false,
  }),

  flag: (about: string): Field<boolean, true> => ({ type: 'flag', about, isOptional: true }),

  choice: <const Value extends string>(
    values: readonly Value[],
    about?: string,
  ): Field<Value, false> => ({
    type: 'choice',
    values,
    about,
    isOptional: false,
  }),

  /** `schema` is the JSON Schema of what `fits`, and `complaint` is said of anything else. */
  data: <Value>(
    about: string,
    complaint: string,
    schema: object,
    fits: (value: unknown) => value is Value,
  ): Field<Value, false> => ({
    type: 'data',
    about,
    complaint,
    schema,
    fits,
    isOptional: false,
  }),
};

export function optional<Value>(declared: Field<Value>): Field<Value, true> {
  return { ...declared, isOptional: true };
}

export function listOf<Value>(member: Field<Value>): Field<Value[], false> {
  return { ...member, isList: true, isOptional: false, value: undefined };
}

/** The OpenAPI document and the MCP tools describe an input with this. */
export function jsonSchemaOf(fields: Fields): {
  type: 'object';
  properties: Record<string, object>;
  required: string[];
} {
  const entries = Object.entries(fields);
  const properties = entries.map(([name, each]): [string, object] => [
    name,
    {
      ...(each.isList ? { type: 'array', items: typeOf(each) } : typeOf(each)),
      description: each.about,
    },
  ]);
  const required = entries.flatMap(([name, { isOptional }]) => (isOptional ? [] : name));
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

function typeOf(rules: FieldRules): object {
  switch (rules.type) {
    case 'text':
      return { type: 'string', pattern: rules.like?.[0].source };
    case 'int':
      return { type: 'integer', minimum: rules.min, maximum: rules.max };
    case 'flag':
      return { type: 'boolean' };
    case 'choice':
      return { type: 'string', enum: rules.values };
    case 'data':
      return rules.schema;
  }
}
