/** The plugin keeps the mode or the model that a switch leaves out. */
export interface Choice {
  agent?: string;
  /** This is `PROVIDER/MODEL`. */
  model?: string;
}

export type PluginCommand =
  | { kind: 'send' | 'steer'; text: string }
  | { kind: 'interrupt' | 'compact' | 'list-commands' | 'list-agents' | 'list-models' }
  | { kind: 'run'; name: string; args: string }
  | ({ kind: 'switch' } & Choice)
  | { kind: 'approve' | 'deny' | 'answer'; requestId: string; answers?: string[][] };

/** A worker keeps the plugin that it started with, so its pid file says which of these that takes. */
export type Ability = 'steer' | 'commands' | 'switch';
