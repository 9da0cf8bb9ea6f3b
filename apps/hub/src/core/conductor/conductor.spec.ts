import 'reflect-metadata';
import { field, gives, intent, listOf, optional } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from './conductor.service.js';
import { Handles } from './handles.js';

const echo = intent({
  about: 'Gives its input back.',
  role: ({ loud }) => (loud ? 'admin' : 'viewer'),
  effect: 'read',
  input: {
    agent: field.name(),
    count: optional(field.int(1, 9)),
    loud: field.flag(''),
    kinds: optional(listOf(field.choice(['skill', 'hook']))),
  },
  result: gives.object(),
});
const change = intent({
  about: 'Changes something.',
  role: 'operator',
  effect: 'immediate',
  input: {},
  result: gives.object(),
});

class Service {
  @Handles(echo)
  @Handles(change)
  echo(_: Caller, input: object) {
    return input;
  }
}

const conductorWith = (...instances: object[]) =>
  new Conductor({ getProviders: () => instances.map((instance) => ({ instance })) } as never);
const conductor = conductorWith(new Service());
const operator: Caller = { person: { id: 1, name: 'ann', role: 'operator' }, via: 'http' };
const ask = (input: unknown) => conductor.carryOut(operator, echo, input as never);

it.each([
  [{}, /agent must be a string/],
  [{ agent: null }, /agent must be a string/],
  [{ agent: 'x'.repeat(1001) }, /agent must be shorter/],
  [
    { agent: 'x', count: '10', loud: 'maybe' },
    /count must not be greater than 9; loud must be a boolean/,
  ],
  [{ agent: 'x', kinds: 'skill' }, /kinds must be an array/],
  [{ agent: 'x', kinds: ['skill', 'other'] }, /each value in kinds must be one of/],
  [
    JSON.parse('{"agent":7,"__proto__":{},"constructor":{}}'),
    /__proto__ should not exist.*constructor should not exist.*agent must be/,
  ],
])('refuses %j, and names what is wrong', async (input, cause) => {
  await expect(ask(input)).rejects.toThrow(cause);
});

it('refuses a role that is too low for that input', async () => {
  await expect(ask({ agent: 'x', loud: '1' })).rejects.toMatchObject({
    reason: { key: 'role-too-low' },
  });
});

it("lets a program read in a person's name, but do nothing at once", async () => {
  const program = { ...operator, delegated: true };
  await expect(conductor.carryOut(program, echo, { agent: 'x' })).resolves.toEqual({ agent: 'x' });
  await expect(conductor.carryOut(program, change, {})).rejects.toMatchObject({
    reason: { key: 'only-propose' },
  });
});

it('tidies what was typed, whichever surface it came from', async () => {
  expect(await ask({ agent: 'Ｃodex', count: '3', loud: 'false', kinds: ['Hook'] })).toEqual({
    agent: 'codex',
    count: 3,
    loud: false,
    kinds: ['hook'],
  });
});

it('stops at a handler that nothing provides, and at a second handler', () => {
  expect(() => conductorWith().handlers).toThrow('No feature provides Service.');
  expect(() => Handles(echo)(Service.prototype, 'echo', {})).toThrow('Two methods');
});
