import type { Step } from './tables.js';

interface Importable {
  id: string;
  /** Without a title, OpenCode makes one up after the first prompt. */
  title?: string;
  agent?: string;
  /** The model is written as `provider/model`. */
  model?: string;
  steps?: Step[];
}

/** Returns a session in the form that `opencode import` takes. */
export function importable({ id, title, agent, model, steps = [] }: Importable): string {
  const now = new Date();
  const [providerID, ...modelId] = model?.split('/') ?? [];
  return JSON.stringify({
    info: {
      id,
      slug: id,
      title: title ?? `New session - ${now.toISOString()}`,
      version: 'agentmesh',
      agent,
      model: model && { providerID, id: modelId.join('/') },
      time: { created: now.getTime(), updated: now.getTime() },
    },
    messages: steps.map((step) => ({
      info: { ...step.info, id: step.id, sessionID: id },
      parts: step.parts.map((each) => ({
        ...each.part,
        id: each.id,
        messageID: step.id,
        sessionID: id,
      })),
    })),
  });
}
