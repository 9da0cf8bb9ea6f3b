import { mayRaise } from '#features/tuning';
import { modesFrom } from './modes.js';

type Action = 'allow' | 'ask' | 'deny';

function raisingFrom(current: string | undefined, rights: Record<string, [Action, Action]>) {
  const agents = Object.entries(rights).map(([name, [bash, edit]]) => ({
    name,
    permission: [
      { permission: 'bash', pattern: '*', action: bash },
      { permission: 'edit', pattern: '*', action: edit },
    ],
  }));
  const choices = { options: modesFrom(agents, current), current };
  return Object.keys(rights).filter((name) => mayRaise(choices, name));
}

it.each([
  ['build', ['docs']],
  ['docs', ['build', 'plan']],
  ['plan', ['build', 'docs']],
  [undefined, ['build', 'docs', 'plan']],
])('counts any one looser right as raising, from %s', (current, raising) => {
  expect(
    raisingFrom(current, { build: ['ask', 'ask'], docs: ['deny', 'allow'], plan: ['ask', 'deny'] }),
  ).toEqual(raising);
});
