import type { PromptRules } from '#protocol';
import type { Archive } from './archive.js';
import type { Consulting } from './consulting.js';
import type { Extensions } from './extensions.js';
import type { Hooks, McpRegistration } from './installing.js';
import type { Launching } from './launching.js';
import type { ExactCall } from './requests.js';
import type { SessionListener, SessionSource } from './sessions.js';
import type { Storage } from './storage.js';
import type { Typing } from './typing.js';

/** An adapter is all that agentmesh knows about one agent. What it cannot do is an absent member. */
export interface AgentAdapter {
  readonly name: string;
  readonly promptRules: PromptRules;
  /** The source does nothing until it is started, and must notice an agent that is installed later. */
  sessions(listener: SessionListener): SessionSource;
  /** Absent when agentmesh itself keeps the agent's sessions. */
  readonly storage?: Storage;
  /** Absent when its sessions can be neither searched nor counted. */
  readonly archive?: Archive;
  /** Absent when the agent takes no MCP servers. */
  readonly mcp?: McpRegistration;
  /** Absent when text cannot be typed into the agent's terminal safely. */
  readonly typing?: Typing;
  /** Absent when agentmesh cannot start the agent in a terminal or resume its sessions. */
  readonly launching?: Launching;
  /** Absent when the agent has no fork that is provably read-only. */
  readonly consulting?: Consulting;
  /** Its requests of these kinds can have `exact`. Absent when no rule can approve any. */
  readonly exactRequests?: readonly ExactCall['kind'][];
  /** Absent when the agent has no hook that agentmesh can use. */
  readonly hooks?: Hooks;
  /** Absent when it is not known where the agent keeps its skills, servers and the like. */
  readonly extensions?: Extensions;
}
