import type { Reply } from '../../../shared/installing/command-socket.js';
import type { Choice } from '../plugin-commands.js';
import type { Model, OpenCodeApi } from './opencode-api.js';
import { nameOf, settingsInForce, untilStored, type Settings } from './prompts.js';
import type { TerminalSelection } from './terminal-selection.js';

/** A session has an agent and a model twice: in its last prompt, and as selected in the terminal. */
export class Switches {
  constructor(
    private readonly api: OpenCodeApi,
    private readonly terminal: TerminalSelection,
  ) {}

  async listAgents(sessionID: string): Promise<Reply> {
    const { data = [], error } = await this.api.client.app.agents();
    const options = data
      .filter(({ mode, hidden }) => mode !== 'subagent' && !hidden)
      .map(({ name, description, permission }) => ({ name, about: description, permission }));
    return { error, data: { options, current: this.agreed(sessionID).agent } };
  }

  listModels(sessionID: string): Reply {
    const options = this.models().map(({ about, ...model }) => ({ name: nameOf(model), about }));
    return { data: { options, current: this.agreed(sessionID).model } };
  }

  async switchTo(sessionID: string, choice: Choice): Promise<Reply> {
    // Any prompt, even the empty one that records a switch, deletes what `/undo` has set aside.
    if (this.api.state.session.get(sessionID)?.revert)
      return {
        error: 'A switch would delete the turns that /undo took back. Send a message first.',
      };
    const [before, inForce] = [this.selected(), settingsInForce(this.api, sessionID)];
    const agent = choice.agent ?? before.agent;
    const model = choice.model
      ? this.models().find((each) => nameOf(each) === choice.model)
      : (before.model ?? inForce.model);
    this.select({ agent, model });
    const after = this.selected();
    // What was not asked for stays as it is on each side, though the desk's choice may differ.
    const settings = choice.agent
      ? { ...(inForce.model ? inForce : after), agent }
      : { ...after, agent: inForce.agent ?? agent };
    const reply =
      model && after.agent === agent && after.model && nameOf(after.model) === nameOf(model)
        ? await this.record(sessionID, settings)
        : { error: 'Its terminal did not take that.' };
    if (!reply.data) this.select(before);
    return reply;
  }

  /** Only a prompt outlasts the terminal. One with no parts is neither shown nor given to the model. */
  private record(sessionID: string, settings: Settings): Promise<Reply> {
    const { api } = this;
    return untilStored(
      api,
      sessionID,
      () => api.client.session.promptAsync({ sessionID, ...settings, parts: [], noReply: true }),
      ({ agent, model }) => agent === settings.agent && model?.modelID === settings.model?.modelID,
    );
  }

  /** Leaves out what has been changed at the desk since the last prompt. */
  private agreed(sessionID: string): Choice {
    const [selected, inForce] = [this.selected(), settingsInForce(this.api, sessionID)];
    const [model, lastModel] = [selected, inForce].map((each) => each.model && nameOf(each.model));
    return {
      agent: selected.agent === inForce.agent ? selected.agent : undefined,
      model: model === lastModel ? model : undefined,
    };
  }

  private selected(): Settings {
    const { agent, model } = this.terminal;
    const current = model.current();
    return {
      agent: agent.current()?.name,
      model: current && { providerID: current.providerID, modelID: current.modelID },
      variant: model.variant.current(),
    };
  }

  /** The terminal keeps a model for each agent, so the agent comes first. */
  private select({ agent, model }: Settings): void {
    if (agent) this.terminal.agent.set(agent);
    if (model) this.terminal.model.set({ providerID: model.providerID, modelID: model.modelID });
  }

  private models(): (Model & { about?: string })[] {
    return this.api.state.provider.flatMap(({ id: providerID, models }) =>
      Object.entries(models).map(([modelID, { name }]) => ({
        providerID,
        modelID,
        about: name === modelID ? undefined : name,
      })),
    );
  }
}
