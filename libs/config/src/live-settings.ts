import { statSync } from 'node:fs';
import type { Settings } from './schema.js';
import { SettingsFile } from './settings-file.js';

/** The settings as the file has them now. A broken edit is reported, and the last good ones hold. */
export class LiveSettings {
  readonly file: SettingsFile;
  private stamp: string;
  private settings: Settings;

  constructor(
    path: string,
    private readonly warn: (message: string) => void,
  ) {
    this.file = new SettingsFile(path);
    this.stamp = this.currentStamp();
    this.settings = this.file.read();
  }

  /** The same object until the file changes. */
  get current(): Settings {
    const stamp = this.currentStamp();
    if (stamp === this.stamp) return this.settings;
    this.stamp = stamp;
    try {
      this.settings = this.file.read();
    } catch (error) {
      this.warn(`${(error as Error).message} The previous settings stay in force.`);
    }
    return this.settings;
  }

  private currentStamp(): string {
    const stat = statSync(this.file.path, { throwIfNoEntry: false });
    return `${stat?.ino} ${stat?.size} ${stat?.mtimeMs}`;
  }
}
