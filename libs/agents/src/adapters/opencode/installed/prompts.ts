import { setTimeout as delay } from 'node:timers/promises';
import type { Reply } from '../../../shared/installing/command-socket.js';
import type { Part } from '../tables.js';
import type { MessageInfo, Model, OpenCodeApi } from './opencode-api.js';

export interface Settings {
  agent?: string;
  model?: Model;
  variant?: string;
}

/** The host waits a little longer than this for a reply. */
const STORING_MS = 8000;
const LOOK_MS = 20;

/** A prompt that left these out would get the defaults, and a session in plan mode would start to write. */
export function settingsInForce({ state }: OpenCodeApi, sessionID: string): Settings {
  const last = state.session.messages(sessionID).findLast(({ role }) => role === 'user');
  const { agent, model } = state.session.get(sessionID)!;
  const chosen = last?.model ?? (model && { ...model, modelID: model.id });
  return {
    agent: last?.agent ?? agent,
    model: chosen && { providerID: chosen.providerID, modelID: chosen.modelID },
    variant: chosen?.variant,
  };
}

export function prompt(
  api: OpenCodeApi,
  sessionID: string,
  text: string,
  metadata?: Part['metadata'],
): Promise<Reply> {
  const parts = [{ type: 'text', text, metadata } as const];
  return api.client.session.promptAsync({ sessionID, ...settingsInForce(api, sessionID), parts });
}

/**
 * A call returns either before its prompt is stored or only after the whole turn. This resolves when
 * the prompt is stored, with its id as the data, or when the call has failed.
 */
export async function untilStored(
  { state }: OpenCodeApi,
  sessionID: string,
  call: () => Promise<Reply>,
  isIt: (message: MessageInfo) => boolean = () => true,
): Promise<Reply> {
  const earlier = new Set(state.session.messages(sessionID).map(({ id }) => id));
  let error: unknown;
  call().then(
    (reply) => (error = reply.error),
    (thrown) => (error = String(thrown)),
  );
  for (const deadline = performance.now() + STORING_MS; performance.now() < deadline;) {
    const stored = state.session
      .messages(sessionID)
      .find((each) => each.role === 'user' && !earlier.has(each.id) && isIt(each));
    if (stored) return { data: stored.id };
    if (error) return { error };
    await delay(LOOK_MS);
  }
  return { isUnseen: true };
}

export function nameOf({ providerID, modelID }: Model): string {
  return `${providerID}/${modelID}`;
}
