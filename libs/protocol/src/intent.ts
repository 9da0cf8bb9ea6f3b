import type { Fields, Values } from './fields.js';
import { coreSchemas, gives, type Result } from './results.js';
import type { Role, TokenKind } from './vocabulary.js';

/** Each `:name` is a member of the input. The others are the query of a GET, and otherwise the body. */
export type Route = `${'GET' | 'POST' | 'PATCH' | 'DELETE'} /${string}`;

/** What the hub's routes, its OpenAPI document and its clients are all made from. */
export interface Operation<
  Input extends Fields = Fields,
  Value = unknown,
  Path extends Route | undefined = Route | undefined,
> {
  readonly about: string;
  readonly input: Input;
  readonly result: Result<Value>;
  /** It is absent for what only a chat can ask. */
  readonly route: Path;
}

/** Something that a person can ask for. The conductor validates and authorises it, on any surface. */
export interface Intent<
  Input extends Fields = Fields,
  Value = unknown,
  Path extends Route | undefined = Route | undefined,
> extends Operation<Input, Value, Path> {
  /**
   * A read leaves nothing behind, and a proposal does nothing until it is confirmed. What is
   * immediate is its own confirmation, so a model, an MCP client or a worker cannot ask for it.
   */
  readonly effect: 'read' | 'proposal' | 'immediate';
  /** The least role that may ask, for this input and a caller of this name. */
  roleFor(input: Values<Input>, caller: string): Role;
  /** It is set for a read that is the person's alone, and not for a program in their name. */
  readonly inPerson?: boolean;
}

/** A route that is no person's intent: it has its own kinds of token, or needs the request itself. */
export interface HttpEndpoint<
  Input extends Fields = Fields,
  Value = unknown,
  Path extends Route = Route,
> extends Operation<Input, Value, Path> {
  readonly accepts: readonly (TokenKind | 'invitation' | 'installer')[] | 'anybody';
}

export type InputOf<Declared extends Operation> = Values<Declared['input']>;
export type ResultOf<Declared extends Operation> = Exclude<Declared['result']['value'], undefined>;

type Parameters<Path> = Path extends `${string}/:${infer Name}/${infer Rest}`
  ? Name | Parameters<`/${Rest}`>
  : Path extends `${string}/:${infer Name}`
    ? Name
    : never;

/** Over HTTP, whatever is a part of the path must be given. */
export type RouteInput<Declared extends Operation> = InputOf<Declared> &
  Record<Parameters<Declared['route']>, string>;

/** A route that names something which is not in the input does not compile. */
type Routed<Input, Path> = Path & ([Parameters<Path>] extends [keyof Input] ? unknown : never);

export function intent<
  Input extends Fields,
  Value,
  const Path extends Route | undefined = undefined,
>(
  declared: Pick<Intent<Input, Value>, 'about' | 'effect' | 'inPerson' | 'input' | 'result'> & {
    readonly route?: Routed<Input, Path>;
    readonly role: Role | ((input: NoInfer<Values<Input>>, caller: string) => Role);
  },
): Intent<Input, Value, Path> {
  const { role, route, ...rest } = declared;
  return { ...rest, route: route as Path, roleFor: typeof role === 'string' ? () => role : role };
}

/** An intent spreads this if it takes an operator, and gives a proposal that has yet to be confirmed. */
export const PROPOSES = {
  role: 'operator',
  effect: 'proposal',
  result: gives.json(coreSchemas, 'Proposal'),
} as const;

export function endpoint<Input extends Fields, Value, const Path extends Route>(
  declared: HttpEndpoint<Input, Value, Path> & { readonly route: Routed<Input, Path> },
): HttpEndpoint<Input, Value, Path> {
  return declared;
}
