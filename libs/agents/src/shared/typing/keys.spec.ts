import { bytesOf, ENTER, keyFrom } from './keys.js';

it.each([
  ['Ctrl+Q', '\x11'],
  ['ctrl-q', '\x11'],
  ['alt+enter', '\x1b\r'],
  ['shift+enter', '\x1b[13;2u'],
  ['ctrl+m', '\x1b[109;5u'],
  ['ctrl+x ctrl+e', '\x18\x05'],
  ['f12', '\x1b[24~'],
  ['hyper+a', undefined],
  ['ctrl+x nonsense', undefined],
])('presses %s as a terminal would, or not at all', (binding, bytes) => {
  expect(bytesOf(binding)).toBe(bytes);
});

it('keeps the usual key while it is bound, and has none for an action that is unbound', () => {
  const settings = [undefined, ['ctrl+q', 'enter'], ['shift+enter', 'ctrl+q'], []];
  expect(settings.map((each) => keyFrom(each, ENTER))).toEqual([ENTER, ENTER, '\x11', undefined]);
});
