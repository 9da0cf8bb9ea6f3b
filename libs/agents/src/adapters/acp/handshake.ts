import {
  methods,
  PROTOCOL_VERSION,
  RequestError,
  type ClientConnection,
  type NewSessionResponse,
} from '@agentclientprotocol/sdk';
import { Refusal } from '#phrases';
import { VERSION } from '#protocol';
import { snippet } from '#text';
import { errorText } from './recorder.js';

const AUTH_REQUIRED = RequestError.authRequired();

/** A login may also run out in the middle of a session, and an agent says so in words of its own. */
export function describeFailure(error: Error): string {
  const message = errorText(error);
  return needsSigningIn(error)
    ? `Not logged in. Sign the agent in on its host. ${message}`
    : message;
}

function needsSigningIn(error: unknown): boolean {
  return (error as RequestError).code === AUTH_REQUIRED.code;
}

/** Agrees on the protocol, signs in if need be, and opens a new session. */
export async function openSession(
  { agent }: ClientConnection,
  cwd: string,
  authMethod?: string,
): Promise<NewSessionResponse> {
  // With no file or terminal capability, the agent does its own work under its own permissions.
  const { protocolVersion, authMethods } = await agent.request(methods.agent.initialize, {
    protocolVersion: PROTOCOL_VERSION,
    clientInfo: { name: 'agentmesh', version: VERSION },
    clientCapabilities: {},
  });
  if (protocolVersion !== PROTOCOL_VERSION)
    throw new Refusal('acp-version', {
      theirs: snippet(String(protocolVersion), 20),
      ours: PROTOCOL_VERSION,
    });

  // A method of another type is for the client to carry out, such as in a terminal.
  const offered = (authMethods ?? [])
    .filter((method) => ((method as { type?: string }).type ?? 'agent') === 'agent')
    .map(({ id }) => id);
  const signedOut = (cause: string): Refusal =>
    offered.length > (authMethod ? 0 : 1)
      ? new Refusal('acp-choose-sign-in', {
          cause: snippet(cause),
          methods: snippet(offered.join(', ')),
        })
      : new Refusal('acp-sign-in', { cause: snippet(cause) });

  const open = async (methodId?: string): Promise<NewSessionResponse> => {
    if (methodId)
      await agent.request(methods.agent.authenticate, { methodId }).catch((error: Error) => {
        throw signedOut(`${methodId}: ${errorText(error)}`);
      });
    try {
      return await agent.request(methods.agent.session.new, { cwd, mcpServers: [] });
    } catch (error) {
      if (!needsSigningIn(error)) throw error;
      // Among several, none is tried: Gemini CLI deletes its saved login when it is given another method.
      if (!methodId && offered.length === 1) return open(offered[0]);
      throw signedOut(errorText(error as Error));
    }
  };
  if (authMethod && !offered.includes(authMethod)) throw signedOut(`no method ${authMethod}`);
  return open(authMethod);
}
