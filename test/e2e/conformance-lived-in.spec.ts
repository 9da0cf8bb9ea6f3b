import { liveIn, Rig, SMALL_TERMINAL } from '../rig/index.js';
import { describeConformance } from './conformance.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

describeConformance(() => rig, {
  folder: '我的 家',
  prepare: liveIn,
  terminal: SMALL_TERMINAL,
});
