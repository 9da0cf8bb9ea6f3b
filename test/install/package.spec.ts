import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { Box, ScriptedModel, until } from '../rig/index.js';
import { ROOT, sandbox } from '../rig/sandbox.js';

interface Component {
  name: string;
  version: string;
  purl: string;
}

const INSTALLED = {
  tarball: join(sandbox(), 'tarball/lib/node_modules/agentmesh'),
  git: join(sandbox(), 'git/lib/node_modules/agentmesh'),
  image: join(sandbox(), 'image/agentmesh/opt/agentmesh'),
};
const read = (...path: string[]) => readFileSync(join(...path), 'utf8');
const readJson = (...path: string[]) => JSON.parse(read(...path));
const componentsIn = (folder: string): Component[] =>
  readJson(folder, 'dist/agentmesh.cdx.json').components;

let model: ScriptedModel;
let box: Box;
beforeAll(async () => void (model = await ScriptedModel.start()));
beforeEach(() => void (box = new Box('solo', model.url)));
afterEach(() => box.close());
afterAll(() => model.stop());

it.each(['tarball', 'git'])(
  'installed from a %s, does the main job and serves the console',
  async (way) => {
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

describe.each(Object.entries(INSTALLED))('what is installed from the %s', (_, folder) => {
  it('has the licence of each package that its code came from, and lists them for scanners', () => {
    const components = componentsIn(folder);
    const notices = read(folder, 'dist/THIRD-PARTY-NOTICES.txt').split(/^={80}\n/m);
    expect(read(folder, 'LICENSE')).toBe(read(ROOT, 'LICENSE'));
    for (const { name, version, purl } of components) {
      expect(decodeURIComponent(purl)).toBe(`pkg:npm/${name}@${version}`);
      expect(notices.find((notice) => notice.startsWith(`${name} ${version} (`))).toMatch(
        /permission|redistribut|licensed under/i,
      );
    }

    const listed = components.map(({ name }) => name);
    const [direct, indirect, inConsole, icons, font] = [
      'commander',
      'express',
      '@vue/runtime-core',
      'lucide-vue-next',
      '@fontsource/unifont',
    ];
    expect(listed).toEqual(expect.arrayContaining([direct, indirect, inConsole, icons, font]));
    expect(listed).not.toContain('jest');
  });

  it('has no second copy of what is bundled', () => {
    const bundled = Object.keys(readJson(ROOT, 'bundled/package.json').dependencies);
    expect(bundled.filter((name) => existsSync(join(folder, 'node_modules', name)))).toEqual([]);
  });
});

it('has `npm audit --omit=dev` ask about all that ships; what is missing belongs in bundled/package.json', async () => {
  let asked: Record<string, string[]> = {};
  const registry = createServer((request, response) => {
    void buffer(request).then((body) => {
      if (request.method === 'POST') asked = JSON.parse(gunzipSync(body).toString());
      response.end('{}');
    });
  }).listen(0, '127.0.0.1');
  await once(registry, 'listening');
  const address = `http://127.0.0.1:${(registry.address() as AddressInfo).port}`;
  const audit = box.spawn('npm', ['audit', '--omit=dev', '--prefix', ROOT, '--registry', address]);
  await audit.exited;
  registry.close();

  expect(audit.output).toMatch(/found 0 vulnerabilities/);
  const shipped = componentsIn(INSTALLED.tarball);
  const unseen = shipped.filter(({ name, version }) => !asked[name]?.includes(version));
  expect(unseen.map(({ purl }) => purl)).toEqual([]);
  expect(asked).not.toHaveProperty('jest');
});

it('names in bundled/package.json only what package.json pins', () => {
  const pinned = readJson(ROOT, 'package.json').devDependencies;
  const bundled = Object.keys(readJson(ROOT, 'bundled/package.json').dependencies);
  expect(bundled.filter((name) => !pinned[name])).toEqual([]);
});

it.each([
  ['code', 'import "stranger";', undefined, /"stranger" does not specify any license/],
  ['code', 'import "stranger";', 'GPL-3.0-only', /"stranger" has a license \(GPL-3.0-only\)/],
  ['a style', 'import "stranger/look.css";', 'MIT AND SSPL-1.0', /"stranger" has a license/],
  ['a font', 'import "./font.css";', 'CC-BY-NC-4.0', /"stranger" has a license/],
])('does not build with %s that may not be shipped: %s %s', async (_, source, license, message) => {
  const files = {
    'main.js': source,
    'font.css': '@font-face { font-family: a; src: url(stranger/a.woff2) }',
    'node_modules/stranger/package.json': JSON.stringify({
      name: 'stranger',
      version: '1.0.0',
      license,
    }),
    'node_modules/stranger/index.js': 'console.log(1);',
    'node_modules/stranger/look.css': 'a { color: red }',
    'node_modules/stranger/a.woff2': 'font',
    'index.html': '<script type="module" src="/main.js"></script>',
    'build.mjs': `
      import { build } from '${ROOT}/node_modules/vite/dist/node/index.js';
      import { noticePlugins } from '${ROOT}/scripts/notices.mjs';
      const plugins = Object.values(noticePlugins());
      await build({ root: import.meta.dirname, plugins, build: { assetsInlineLimit: 0 } });`,
  };
  for (const [path, text] of Object.entries(files)) box.write(`app/${path}`, text);
  const build = box.spawn(process.execPath, [join(box.home, 'app/build.mjs')]);
  expect([await build.exited, build.output]).toEqual([1, expect.stringMatching(message)]);
});

it('has a project in nest-cli.json for each app, whose files exist', () => {
  const { projects } = readJson(ROOT, 'nest-cli.json');
  expect(Object.keys(projects).sort()).toEqual(readdirSync(join(ROOT, 'apps')).sort());
  for (const name of Object.keys(projects)) {
    const { sourceRoot, entryFile, compilerOptions } = projects[name];
    const files = [`${sourceRoot}/${entryFile}.ts`, compilerOptions.tsConfigPath];
    expect(files.filter((file) => !existsSync(join(ROOT, file)))).toEqual([]);
  }
});
