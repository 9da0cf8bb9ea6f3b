import { PARTS, type Part } from '../../core/parts.js';

export interface Service {
  readonly part: Part;
  /** It differs between homes, so that an account can have several. */
  readonly name: string;
  readonly supervisor: 'systemd' | 'launchd' | 'detached';
  /** These words run `agentmesh`. */
  readonly program: readonly string[];
  readonly env: Record<string, string>;
  /** Its output goes here, unless the supervisor keeps a log of its own. */
  readonly logPath: string;
}

/** Stopping a service ends that one process, and never the tmux server or workers that it started. */
export interface Supervisor {
  /** Gives what the person should know about logout and reboot. */
  install(service: Service): Promise<string>;
  uninstall(service: Service): Promise<void>;
  start(service: Service): Promise<void>;
  /** Resolves once it has ended. */
  stop(service: Service): Promise<void>;
  isRunning(service: Service): Promise<boolean>;
  /** Gives the command that prints its last lines. It is absent when they are in `logPath`. */
  logs?(service: Service): string[];
}

export function commandOf({ program, part }: Service): string[] {
  return [...program, ...PARTS[part]];
}
