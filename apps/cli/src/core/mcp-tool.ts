import type { HubClient } from '#client';
import {
  jsonSchemaOf,
  type Field,
  type Fields,
  type Intent,
  type Proposal,
  type Values,
} from '#protocol';
import { masked } from '#secrets';
import { clip } from '#text';
import { describeProposal } from '#wording';
import { voice } from './output.js';

/** A result goes into the caller's context, so each is kept to some thousands of tokens. */
export const RESULT_CHARS = 40_000;

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly schema: object;
  readonly isReadOnly: boolean;
  /** The server has checked `given` against the schema. */
  readonly run: (
    hub: HubClient,
    given: Record<string, unknown>,
    signal: AbortSignal,
  ) => Promise<string>;
}

interface ToolDeclaration<Input extends Fields, Defaults, Result> {
  readonly name: string;
  readonly description: string;
  /** The tool's hints follow from the effects of the intents that it calls. */
  readonly intents: readonly Intent[];
  /** These are taken from the intent's input. Any other argument is dropped. */
  readonly input: Input;
  readonly defaults?: Defaults & Partial<Values<Input>>;
  readonly run: (
    hub: HubClient,
    input: Values<Input> & NoInfer<Defaults>,
    signal: AbortSignal,
  ) => Promise<Result>;
}

/** It throws for an intent that only a person may ask for. */
export function tool<Input extends Fields, Defaults>(
  declared: ToolDeclaration<Input, Defaults, string>,
): Tool {
  const { name, description, intents, input, run } = declared;
  if (intents.some(({ effect, inPerson }) => effect === 'immediate' || inPerson))
    throw new TypeError(`${name} cannot be a tool, since only a person may ask for it.`);
  const defaults: Record<string, unknown> = declared.defaults ?? {};
  const schema = jsonSchemaOf(input);
  for (const [key, value] of Object.entries(defaults))
    Object.assign(schema.properties[key]!, { default: value });
  return {
    name,
    description,
    schema,
    isReadOnly: intents.every(({ effect }) => effect === 'read'),
    run(hub, given, signal) {
      const entries = Object.keys(input).map((key) => [key, given[key] ?? defaults[key]]);
      return run(hub, Object.fromEntries(entries) as Values<Input> & Defaults, signal);
    },
  };
}

/** The result tells the model that nothing has been done, and shows what its user will see. */
export function proposalTool<Input extends Fields, Defaults>(
  declared: ToolDeclaration<Input, Defaults, Proposal>,
): Tool {
  return tool<Input, Defaults>({
    ...declared,
    description: `${declared.description} Nothing happens until your user confirms it.`,
    async run(hub, input, signal) {
      const proposal = await declared.run(hub, input, signal);
      const time = voice.duration(proposal.expiresAt - proposal.createdAt);
      return `Proposal ${proposal.code} awaits ${proposal.author}, in their chat and console, for ${time}. Nothing has been done yet.\n\n${describeProposal(voice, proposal)}`;
    },
  });
}

/** A chat may leave out its current session or host, but a tool has none. */
export function required<Value>(declared: Field<Value>): Field<Value, false> {
  return { ...declared, isOptional: false };
}

export function shortened(text: string, chars = RESULT_CHARS, whole = text.length): string {
  const start = clip(masked(text), chars);
  return whole > chars || whole > text.length ? `${start}\n[cut, of ${whole} characters]` : start;
}
