import type {
  NewSessionResponse,
  SessionConfigOption,
  SessionUpdate,
} from '@agentclientprotocol/sdk';
import type { Option } from '../../contract/index.js';

export type Category = 'mode' | 'model';

/** This is a setting of the session, with the values that it can take. */
export interface Offer {
  /** It is absent for modes that the agent offers in the protocol's older way. */
  readonly configId?: string;
  readonly options: (Option & { label: string })[];
  current?: string;
}

/** Gemini CLI announces a new mode as if the model had said this. */
const MODE_NOTE = /^\[MODE_UPDATE\] \w+$/;

/** This holds the commands, modes and models that an agent has announced for its session. */
export class Offers {
  commands: Option[] = [];
  readonly settings: Partial<Record<Category, Offer>> = {};

  constructor(private readonly changed: () => void) {}

  open({ modes, configOptions }: NewSessionResponse): void {
    if (modes)
      this.settings.mode = {
        current: modes.currentModeId,
        options: modes.availableModes.map(({ id, name, description }) => ({
          name: id,
          label: name,
          about: description ?? name,
        })),
      };
    this.configure(configOptions ?? []);
  }

  /** Returns false for an update that is about something else. */
  take(update: SessionUpdate): boolean {
    switch (update.sessionUpdate) {
      case 'available_commands_update':
        this.commands = update.availableCommands.map(({ name, description }) => ({
          name,
          about: description,
        }));
        return true;
      case 'current_mode_update':
        this.setMode(update.currentModeId);
        return true;
      case 'config_option_update':
        this.configure(update.configOptions);
        return true;
      case 'agent_message_chunk':
        if (update.content.type !== 'text' || !MODE_NOTE.test(update.content.text)) return false;
        // The model could write the same words, so they show only that the mode is no longer known.
        this.setMode(undefined);
        return true;
      default:
        return false;
    }
  }

  setMode(name: string | undefined): void {
    if (this.settings.mode) this.settings.mode.current = name;
    this.changed();
  }

  configure(configOptions: SessionConfigOption[]): void {
    for (const category of ['mode', 'model'] as const) {
      const found = configOptions.find((each) => each.category === category);
      if (found?.type !== 'select') continue;
      this.settings[category] = {
        configId: found.id,
        current: found.currentValue,
        options: found.options
          .flatMap((each) => ('group' in each ? each.options : each))
          .map(({ value, name, description }) => ({
            name: value,
            label: name,
            about: description ?? name,
          })),
      };
    }
    this.changed();
  }
}
