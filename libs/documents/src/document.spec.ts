import { Document, type Edit } from './index.js';

const edited = (text: string, edit: Edit, path = 'a.json') =>
  new Document(path, text).edited(edit).text;

describe('JSON', () => {
  const TEXT = '{\n  "a": 1, // of a\n  // before b\n  "b": [1,2] // of b\n}\n';

  it('keeps every comment, and the layout of the neighbours', () => {
    expect(edited(TEXT, { at: ['b'] })).toBe('{\n  "a": 1 // of a\n  // before b\n  // of b\n}\n');
    expect(edited(TEXT, { at: ['c', 'd'], value: true })).toBe(
      '{\n  "a": 1, // of a\n  // before b\n  "b": [1,2], // of b\n  "c": {\n    "d": true\n  }\n}\n',
    );
  });

  it('keeps a byte order mark, tabs, CRLF and trailing commas', () => {
    expect(edited('\ufeff{\r\n\t"a": [],\r\n}', { at: ['b', -1], value: 1 })).toBe(
      '\ufeff{\r\n\t"a": [],\r\n\t"b": [\r\n\t\t1\r\n\t],\r\n}',
    );
  });

  it.each(['{"a":[1,2]}', '{ "a": [ 1, 2 ] }', '{\n "a": [\n  1,\n  2 // two\n ]\n}'])(
    'takes out of %j exactly what it put in',
    (text) => {
      for (const index of [0, 1, 2]) {
        const grown = edited(text, { at: ['a', index], value: 9 });
        expect(new Document('a.json', grown).get(['a', index])).toBe(9);
        expect(edited(grown, { at: ['a', index] })).toBe(text);
      }
    },
  );

  it('starts a file that is empty or has only a comment', () => {
    expect(edited('', { at: ['a'], value: 1 })).toBe('{\n  "a": 1\n}\n');
    expect(edited('// mine', { at: ['a'], value: 1 })).toBe('// mine\n{\n  "a": 1\n}\n');
  });

  it('refuses an edit that would not take, or would overwrite something else', () => {
    expect(() => edited('{"a": 1, "a": 2}', { at: ['a'], value: 3 })).toThrow(/left alone/);
    expect(() => edited('{"a": "ask"}', { at: ['a', 'b'], value: 3 })).toThrow(/left alone/);
  });
});

describe('TOML', () => {
  it('keeps comments, a byte order mark and CRLF', () => {
    const text = '\ufeff# top\r\n[s.a] # first\r\nx = 1\r\n\r\n# of b\r\n[s.b]\r\nx = 2\r\n';
    expect(edited(text, { at: ['s', 'a', 'on'], value: false }, 'a.toml')).toBe(
      text.replace('x = 1\r\n', 'x = 1\r\non = false\r\n'),
    );
    const grown = edited(text, { at: ['s', 'c'], value: { x: ['y'], env: { A: 'b' } } }, 'a.toml');
    expect(grown.startsWith(text)).toBe(true);
    expect(grown).toMatch(/\r\n\[s\.c\]\r\n/);
    expect(edited(text, { at: ['s', 'a'] }, 'a.toml')).toMatch(/# of b\r\n\[s\.b\]/);
  });

  it.each([
    's.a.x = 1\n',
    's = { a = { x = 1 } }\n',
    '[s]\na = { x = 1 }\n',
    '[s.a]\nx = 1\n[t]\ny = 1979-05-27\n[s.a.env]\nA = "b"',
  ])('edits a table written as %j', (text) => {
    const document = new Document('a.toml', text);
    expect(document.edited({ at: ['s', 'a', 'on'], value: false }).get(['s', 'a', 'on'])).toBe(
      false,
    );
    expect(document.edited({ at: ['s', 'b'], value: { x: 2 } }).get(['s', 'b', 'x'])).toBe(2);
    expect(document.edited({ at: ['s', 'a'] }).get(['s', 'a'])).toBeUndefined();
  });

  it('leaves the comments above the next heading where they are', () => {
    const text = '[s.a]\nx = 1\n\n# of t\n[t]\n';
    expect(edited(text, { at: ['s', 'a'] }, 'a.toml')).toBe('\n# of t\n[t]\n');
    expect(edited(text, { at: ['s', 'b c', 'x'], value: 2 }, 'a.toml')).toBe(
      '[s.a]\nx = 1\n\n[s."b c"]\nx = 2\n\n# of t\n[t]\n',
    );
  });

  it('finds its way in lists within lists', () => {
    const text = '[[a]]\n[[a.b]]\nx = 1\n[[a]]\n[[a.b]]\nx = 2\n[[a.b]]\nx = 3\n';
    expect(edited(text, { at: ['a', 1, 'b', 0] }, 'a.toml')).toBe(
      text.replace('[[a.b]]\nx = 2\n', ''),
    );
    expect(edited(text, { at: ['a', 0], value: { y: 1 } }, 'a.toml')).toBe(
      `[[a]]\ny = 1\n\n${text}`,
    );
  });

  it('adds to a list of tables, and empties it', () => {
    const document = new Document('a.toml', '[[s.list]]\nx = 1\n\n[t]\ny = 1\n');
    const grown = document.edited({ at: ['s', 'list', -1], value: { x: 2 } });
    expect(grown.text.match(/\[\[s\.list\]\]/g)).toHaveLength(2);
    expect(document.edited({ at: ['s', 'list', 0] }).get(['s', 'list', 0])).toBeUndefined();
  });
});

it.each([
  ['a.json', '{\n"key": hunter2 }'],
  ['a.toml', 'a = 1\nkey = hunter2 x'],
])('names the line of a fault in %s without quoting it', (path, text) => {
  expect(() => new Document(path, text)).toThrow(/^(?!.*hunter2).*at line 2/);
});
