import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Home, HostSettings } from '#config';
import { scratchFolder } from '../rig/index.js';
import { restoreSettings } from '../../apps/hub/src/core/store/restore/settings.js';

it('restores settings with a GBK comment around a policy of which only the copy is left', async () => {
  const home = new Home(scratchFolder());
  const host = new HostSettings(home, {});
  writeFileSync(home.settings, 'host.exclude = ["/a"]');
  host.read();
  await host.keep();
  rmSync(home.settings);
  const saved = '# \xbf\xcd\xbb\xa7\n[hub]\nport = 9000\n[host]\nexclude = []\n';
  await restoreSettings(home, Buffer.from(saved, 'latin1'), join(home.root, 'former'));
  expect(host.file.read()).toMatchObject({ hub: { port: 9000 }, host: { exclude: ['/a'] } });
});
