import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { HostSettings, SettingsFile, type Home } from '#config';
import { phrase } from '#phrases';
import type { Phrase } from '#protocol';

/**
 * Takes the backup's settings, but for the `host` table: that is this machine's own policy, of which
 * a backup has no say. A host-agent may be running, so the file changes in one step.
 */
export async function restoreSettings(home: Home, saved: Buffer, former: string): Promise<Phrase> {
  const staged = new SettingsFile(join(home.root, 'config.restored.toml'), {});
  try {
    // A file with a comment in a legacy encoding could not be edited as it is.
    writeFileSync(staged.path, legacyHookDecode(saved), { mode: 0o600 });
    const own = new HostSettings(home, {}).read().table;
    const hasOwn = Object.keys(own).length > 0 || existsSync(home.host('enrolment.json'));
    if (hasOwn && !isDeepStrictEqual({ ...(staged.written()?.host as object) }, own)) {
      await staged.edit('host', undefined);
      if (Object.keys(own).length > 0) await staged.edit('host', own);
    }
    if (existsSync(home.settings)) {
      mkdirSync(former, { recursive: true, mode: 0o700 });
      copyFileSync(home.settings, join(former, basename(home.settings)));
    }
    renameSync(staged.path, home.settings);
    return phrase(hasOwn ? 'restore-settings-but-host' : 'restore-settings');
  } catch (error) {
    return phrase('restore-no-settings', { cause: (error as Error).message });
  } finally {
    rmSync(staged.path, { force: true });
  }
}
