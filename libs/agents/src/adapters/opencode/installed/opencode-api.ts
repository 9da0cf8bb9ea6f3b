// The plugin uses this part of the API that the terminal interface of OpenCode 1.19.5 gives it.
import type { Permission, Questions } from '../pid-file.js';
import type { Part } from '../tables.js';

interface Model {
  providerID: string;
  modelID: string;
  variant?: string;
}

interface Session {
  parentID?: string;
  directory: string;
  agent?: string;
  model?: Omit<Model, 'modelID'> & { id: string };
}

type Call<Input> = (input: Input) => Promise<{ error?: unknown }>;

export interface OpenCodeApi {
  readonly route: { current: { name: string; params: { sessionID: string } } };
  readonly state: {
    session: {
      get(id: string): Session | undefined;
      status(id: string): { type: string; message?: string; next?: number } | undefined;
      messages(id: string): { role: string; agent?: string; model?: Model }[];
      permission(id: string): (Permission & { tool?: { messageID: string; callID: string } })[];
      question(id: string): Questions[];
    };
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
        parts: { type: 'text'; text: string }[];
      }>;
    };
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
  readonly lifecycle: { onDispose(dispose: () => void): void };
}
