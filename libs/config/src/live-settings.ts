import { Refusal } from '#phrases';
import type { Settings } from './schema.js';
import { SettingsFile } from './settings-file.js';

/** The settings follow the file. A broken or emptied file is reported, and the last good ones hold. */
export class LiveSettings {
  readonly file: SettingsFile;
  private stamp: string;
  private settings: Settings;

  constructor(
    path: string,
    private readonly warn: (message: string) => void,
  ) {
    this.file = new SettingsFile(path);
    this.stamp = this.file.stamp;
    this.settings = this.file.read();
  }

  /** It is the same object until the file changes. */
  get current(): Settings {
    const { stamp } = this.file;
    if (stamp === this.stamp) return this.settings;
    this.stamp = stamp;
    try {
      const written = this.file.written();
      if (!written) throw new Refusal('settings-blank', { path: this.file.path });
      this.settings = this.file.settingsFrom(written);
    } catch (error) {
      this.warn(`${(error as Error).message} The previous settings stay in force.`);
    }
    return this.settings;
  }
}
