import { join } from 'node:path';
import { scratchFolder } from '../../../../../test/rig/sandbox.js';
import { LimitRecords } from './limit-records.js';

it('has a record on disk when it is stopped in the middle of saving', async () => {
  const path = join(scratchFolder(), 'limits.json');
  const records = new LimitRecords(path);
  const record = { flags: ['--tools', 'Read'], isWhole: true, variables: {} };
  records.set('id', record);
  void records.save();
  await records.save();
  expect(new LimitRecords(path).get('id')).toEqual(record);
});
