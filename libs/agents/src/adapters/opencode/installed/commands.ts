import type { Reply } from '../../../shared/installing/command-socket.js';
import type { OpenCodeApi } from './opencode-api.js';
import { nameOf, settingsInForce, untilStored } from './prompts.js';

/** A few messages may have been queued behind a compaction. */
const LATEST = 20;
/** OpenCode fills in a template first, and then runs each !`…` and attaches each @PATH in it. */
const EXPANDS_WORDS = /(?:!`[^`]*|@[^\s`,]*)\$(?:ARGUMENTS|\d)/;

export async function listCommands({ client }: OpenCodeApi): Promise<Reply> {
  const [{ data = [], error }, agents] = await Promise.all([
    client.command.list(),
    client.app.agents(),
  ]);
  const isSubagent = (name?: string): boolean =>
    !!agents.data?.some((each) => each.name === name && each.mode === 'subagent');
  // A command's own agent or model stays in force afterwards, unless a subagent runs it.
  const kept = data.filter(
    ({ agent, model, subtask }) => (!agent && !model) || (subtask ?? isSubagent(agent)),
  );
  const listed = kept.map(({ name, description, template }) => ({
    name,
    about: description,
    expandsWords: typeof template === 'string' && EXPANDS_WORDS.test(template),
  }));
  return { error, data: listed };
}

export function runCommand(
  api: OpenCodeApi,
  sessionID: string,
  { name, args }: { name: string; args: string },
): Promise<Reply> {
  const { model, ...rest } = settingsInForce(api, sessionID);
  const input = { ...rest, sessionID, model: model && nameOf(model), command: name };
  return untilStored(api, sessionID, () =>
    api.client.session.command({ ...input, arguments: args }),
  );
}

export async function compact(api: OpenCodeApi, sessionID: string): Promise<Reply> {
  const { model } = settingsInForce(api, sessionID);
  let call: Promise<Reply>;
  const reply = await untilStored(
    api,
    sessionID,
    () => (call = api.client.session.summarize({ sessionID, ...model })),
  );
  if (!reply.data) return reply;
  // The call succeeds even when the model fails, which only the summary's own record tells.
  const ending = call!.then(async (): Promise<Reply> => {
    const { data = [] } = await api.client.session.messages({ sessionID, limit: LATEST });
    const summary = data.findLast(({ info }) => info.parentID === reply.data)?.info;
    if (!summary) return { isUnseen: true };
    return { error: summary.error && (summary.error.data?.message ?? summary.error.name) };
  });
  return { ending };
}
