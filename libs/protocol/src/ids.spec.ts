import { splitSessionId } from './ids.js';

it.each([
  ['box2:a:b', { host: 'box2', localId: 'a:b' }],
  ['box2', { host: 'box2', localId: '' }],
])('finds the host of the target %s', (target, parts) => {
  expect(splitSessionId(target)).toEqual(parts);
});
