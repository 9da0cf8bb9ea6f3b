import { coreSchemas, gives, intent } from '#protocol';

export const listAgents = intent({
  about: "Each host's agents, with their versions and capabilities.",
  route: 'GET /api/agents',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.list(coreSchemas, 'HostAgents'),
});
