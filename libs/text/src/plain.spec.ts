import { snippet, stretch } from './plain.js';

it('marks a cut, and never cuts a character in two', () => {
  expect(snippet('a😀😀', 2)).toBe('a😀…');
  expect(stretch('😀😀', 0, 1)).toBe('😀');
});

it('does not cut a key in two, where neither half would be masked', () => {
  expect(stretch(`${'word '.repeat(198)}sk-ant-${'Zx9'.repeat(12)}`, 0, 1000)).toBe(
    'word '.repeat(198),
  );
});
