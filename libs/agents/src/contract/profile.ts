import { Capability, type AgentProfile } from '#protocol';
import type { AgentAdapter } from './adapter.js';

/** Returns what the chat, the CLI and the console offer for the agent, which its members decide. */
export function capabilitiesOf(adapter: AgentAdapter): Capability[] {
  // A source that is never started does nothing, so this one only shows which members it has.
  const source = adapter.sessions({ changed() {}, failed() {} });
  const canSteer = 'channel' in source || !!adapter.typing;
  const has: Record<Capability, boolean> = {
    read: true,
    send: canSteer,
    interrupt: canSteer,
    requests: 'request' in source,
    consult: !!adapter.consulting,
    takeover: !!adapter.launching,
    run: 'open' in source || !!adapter.launching,
    exit: true,
    terminal: !!adapter.typing,
  };
  return Capability.options.filter((capability) => has[capability]);
}

/** Returns what a host tells the hub of the agent. */
export function profileOf(adapter: AgentAdapter): AgentProfile {
  const { name, promptRules, launching } = adapter;
  return {
    name,
    capabilities: capabilitiesOf(adapter),
    promptRules,
    idPrefix: launching?.idPrefix,
  };
}
