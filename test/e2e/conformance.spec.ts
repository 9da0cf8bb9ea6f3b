import type { HostAgents } from '#protocol';
import { Rig } from '../rig/index.js';
import { describeConformance } from './conformance.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

describeConformance(() => rig);

it('says which store it cannot read, and goes on reading the others', async () => {
  const box = await rig.addBox('mixed');
  box.write(
    '.pi/agent/sessions/project/new.jsonl',
    '{"type":"session","version":99,"id":"a","cwd":"/"}\n',
  );
  box.write('.codex/sessions/2026/01/01/rollout-broken.jsonl', '\0not JSON\nnull\n');
  const { id, transcript } = await box.standIn('api');
  transcript.prompt('still read');
  await rig.session(id, { task: 'still read' });
  const { agents } = (await rig.admin.json<HostAgents[]>('agents')).find(
    ({ host }) => host === 'mixed',
  )!;
  expect(agents.filter(({ problem }) => problem)).toMatchObject([
    { name: 'pi', problem: expect.stringContaining('unknown format version 99') },
  ]);
});
