import { join } from 'node:path';
import { Box, ScriptedModel, until } from '../rig/index.js';
import { sandbox } from '../rig/sandbox.js';

let model: ScriptedModel;
let box: Box;
beforeAll(async () => void (model = await ScriptedModel.start()));
afterEach(() => box.close());
afterAll(() => model.stop());

it.each(['tarball', 'git'])(
  'installed from a %s, does the main job and serves the console',
  async (way) => {
    box = new Box('solo', model.url);
    box.write('.agentmesh/config.toml', 'host.name = "solo"');
    const run = async (...args: string[]) => {
      const command = box.spawn(join(sandbox(), way, 'bin/agentmesh'), args);
      expect([await command.exited, command.output]).toEqual([0, expect.any(String)]);
      return command.output;
    };
    const [, url] = await box
      .spawn(join(sandbox(), way, 'bin/agentmesh'), ['up', '--port', '0'])
      .printed(/is up at (\S+)\. /);
    const worker = await box.claude();
    await until(async () => /idle/.test(await run('list')));

    expect(await run('send', worker.id, 'SAY installed', '--yes')).toMatch(/Delivered/);
    expect(worker.prompts).toEqual(['SAY installed']);
    expect(await run('screen', worker.id, '--png', 'pane.png')).toMatch(/Saved/);
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(url!)).text())![1];
    expect((await fetch(url! + script)).headers.get('content-type')).toMatch(/javascript/);
  },
);
