import { verbatim } from './attribution.js';
import { ImText } from './im-text.js';

it.each([false, true])(
  'leaves no line of a command that an IM would drop as a fence; exact: %s',
  (isExact) => {
    const command = 'echo one\n```; rm -rf build\n  ``````\necho two';
    const im = new ImText();
    if (isExact) im.keepExact(command);
    const shown = im.push(`${verbatim(command)}\n`);
    expect(shown.match(/^.*```.*$/gm)).toEqual(['```````', '```````']);
    expect(shown.replaceAll('\u200b', '')).toBe(`${verbatim(command)}\n`);
  },
);
