import 'reflect-metadata';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import { MIGRATIONS } from '../store/migrations.js';
import { Outbox } from './outbox.repository.js';

it('puts the results of answers ahead of what followed from them, and of nothing older', () => {
  const database = Database.open(join(scratchFolder(), 'hub.db'), MIGRATIONS);
  database.run("INSERT INTO people (name, role) VALUES ('ann', 'admin')");
  const [outbox, chat] = [new Outbox(database), { personId: 1, conversation: 'here' }];
  const now = jest.spyOn(Date, 'now');
  const add = (at: number, text: string, causedAt?: number) => {
    now.mockReturnValue(at);
    outbox.add(chat, { phrases: [], text, causedAt });
  };
  add(100, 'older');
  add(300, 'finished');
  add(400, 'approved A', 200);
  add(500, 'approved B', 200);
  add(600, 'delivered', 150);
  now.mockRestore();
  expect(outbox.waiting(chat, false).map(({ text }) => text)).toEqual([
    'older',
    'delivered',
    'approved A',
    'approved B',
    'finished',
  ]);
});
