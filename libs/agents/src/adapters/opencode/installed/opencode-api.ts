// The plugin uses this part of the API that the terminal interface of OpenCode 1.19.5 gives it.
import type { Permission, Questions } from '../pid-file.js';
import type { Part } from '../tables.js';

export interface Model {
  providerID: string;
  modelID: string;
  variant?: string;
}

interface Session {
  parentID?: string;
  directory: string;
  agent?: string;
  model?: Omit<Model, 'modelID'> & { id: string };
  /** It is set from an `/undo` until the next prompt. */
  revert?: unknown;
}

export interface MessageInfo {
  id: string;
  role: string;
  agent?: string;
  model?: Model;
  /** An answer names the latest prompt that it was given. */
  parentID?: string;
  finish?: string;
  error?: { name: string; data?: { message?: string } };
}

interface Command {
  name: string;
  description?: string;
  agent?: string;
  model?: string;
  subtask?: boolean;
  /** That of an MCP server's prompt is no string. */
  template?: unknown;
}

interface Agent {
  name: string;
  description?: string;
  mode: string;
  hidden?: boolean;
  permission: unknown;
}

type Call<Input> = (input: Input) => Promise<{ error?: unknown }>;
type List<Item> = () => Promise<{ data?: Item[]; error?: unknown }>;

export interface OpenCodeApi {
  readonly route: { current: { name: string; params: { sessionID: string } } };
  readonly state: {
    session: {
      get(id: string): Session | undefined;
      status(id: string): { type: string; message?: string; next?: number } | undefined;
      messages(id: string): MessageInfo[];
      permission(id: string): (Permission & { tool?: { messageID: string; callID: string } })[];
      question(id: string): Questions[];
    };
    provider: { id: string; models: Record<string, { name?: string }> }[];
    part(messageId: string): Part[];
  };
  readonly client: {
    session: {
      abort: Call<{ sessionID: string }>;
      promptAsync: Call<{
        sessionID: string;
        agent?: string;
        model?: Model;
        variant?: string;
        parts: { type: 'text'; text: string; metadata?: object }[];
        noReply?: true;
      }>;
      command: Call<{
        sessionID: string;
        agent?: string;
        model?: string;
        variant?: string;
        command: string;
        arguments: string;
      }>;
      summarize: Call<{ sessionID: string } & Partial<Model>>;
      messages(input: {
        sessionID: string;
        limit: number;
      }): Promise<{ data?: { info: MessageInfo }[] }>;
      deleteMessage: Call<{ sessionID: string; messageID: string }>;
    };
    command: { list: List<Command> };
    app: { agents: List<Agent> };
    question: {
      reply: Call<{ requestID: string; answers?: string[][] }>;
      reject: Call<{ requestID: string }>;
    };
    permission: { reply: Call<{ requestID: string; reply: 'once' | 'reject' }> };
  };
  readonly event: {
    on(
      type: string,
      handle: (event: { properties: { sessionID: string; status?: { type: string } } }) => void,
    ): void;
  };
  readonly slots: { register(plugin: { slots: { app(): null } }): void };
  readonly lifecycle: { onDispose(dispose: () => void): void };
}
