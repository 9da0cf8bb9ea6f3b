import { quoted, verbatim } from './attribution.js';

it('marks every line of worker text, whatever ends the line', () => {
  expect(quoted('a\rb\u2028c\x1b[2Jd')).toBe('> a\n> b\n> c[2Jd');
});

it('fences text with more backticks than it holds', () => {
  expect(verbatim('a\n````\nb')).toBe('`````\na\n````\nb\n`````');
});
