import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Account } from '../../../../../test/rig/index.js';

// Of the scripts that version 0.1.0 installed, these are the lines that name the folder of pid files.
const RELEASED = {
  '.pi/agent/extensions/agentmesh.js': `const path = join("/h/.pi/agent/agentmesh-workers", process.pid + '.json');\n`,
  '.config/opencode/agentmesh-workers.js': `const FOLDER = "/h/.local/share/opencode/agentmesh-workers";\n`,
};

it.each(['remove', 'install remove'])(
  'takes the scripts of version 0.1.0 for its own: hooks %s',
  async (commands) => {
    const user = new Account('hooks');
    mkdirSync(join(user.home, '.local/share/opencode'), { recursive: true });
    const paths = Object.entries(RELEASED).map(([path, text]) => user.write(path, text));
    const settings = user.write(
      '.config/opencode/tui.json',
      JSON.stringify({ plugin: [[paths[1], {}]] }),
    );
    const isNew = (path: string) =>
      existsSync(path) && readFileSync(path, 'utf8').includes('const SETTINGS = {');

    for (const command of commands.split(' ')) {
      await user.ok('hooks', command);
      const { plugin } = JSON.parse(readFileSync(settings, 'utf8')) as { plugin: unknown[] };
      expect(plugin).toHaveLength(command === 'install' ? 1 : 0);
      expect(paths.filter(isNew)).toEqual(command === 'install' ? paths : []);
    }
    expect(paths.filter((path) => existsSync(path))).toEqual([]);
    await user.close();
  },
);
