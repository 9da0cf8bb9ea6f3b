import type { Model, OpenCodeApi } from './opencode-api.js';

/** The terminal sends its next prompt with these. It holds them in memory only. */
export interface TerminalSelection {
  readonly agent: { current: () => { name: string } | undefined; set: (name: string) => void };
  readonly model: {
    current: () => Model | undefined;
    /** Only with a second argument would this touch the recent models, which choose the default. */
    set: (model: Model) => void;
    readonly variant: { current: () => string | undefined };
  };
}

interface Solid {
  getOwner(): { context?: Record<symbol, unknown> | null } | null;
}

/** OpenCode gives plugins its own copy of Solid under this name. */
const SOLID = 'opentui:runtime-module:solid-js';

/**
 * The plugin API can only cycle the selection blindly, or open a picker that saves a default. But what
 * a plugin renders is given the terminal's contexts, and one of those is the selection. A version in
 * which none has this shape never calls `found`.
 */
export async function findSelection(
  api: OpenCodeApi,
  found: (selection: TerminalSelection) => void,
): Promise<void> {
  const solid = (await import(SOLID)) as Solid;
  const app = (): null => {
    const contexts = solid.getOwner()?.context ?? {};
    const selection = Object.getOwnPropertySymbols(contexts)
      .map((key) => contexts[key])
      .find(isSelection);
    if (selection) found(selection);
    return null;
  };
  api.slots.register({ slots: { app } });
}

function isSelection(context: unknown): context is TerminalSelection {
  const { agent, model } = (context ?? {}) as Partial<TerminalSelection>;
  return [agent?.current, agent?.set, model?.current, model?.set, model?.variant?.current].every(
    (member) => typeof member === 'function',
  );
}
