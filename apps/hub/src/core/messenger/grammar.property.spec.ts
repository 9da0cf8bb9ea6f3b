import fc from 'fast-check';
import { SEEDED, textOf } from '../../../../../test/rig/properties.js';
import { parseCommand } from './grammar.js';
import { VERBS } from './verbs.js';

const parse = (text: string, isLastResort = true) =>
  parseCommand(text, {
    filterFor: (word) => (word === 'box2' ? { host: word } : undefined),
    isDirectory: (word) => word === 'api',
    isAgent: (word) => ['claude', 'codex'].includes(word),
    isPreset: (word) => word === 'review',
    isLastResort,
  });
const words = VERBS.flatMap((verb) => verb.words);
const anything = textOf(
  ...words,
  'yes',
  'approve',
  'k7m2',
  'box2',
  '@api',
  ':',
  '--',
  '--check',
  '(',
  '[',
  '\\',
  '"',
  '，',
  '9',
  'every day at 9',
  'constructor',
);
const message = fc.tuple(fc.constantFrom(...words, ''), anything).map((parts) => parts.join(' '));

it('reads any message without failing, and never as a decision', () => {
  fc.assert(
    fc.property(message, fc.boolean(), (text, isLastResort) => {
      expect(['confirm', 'cancel', 'approve', 'deny', 'answer']).not.toContain(
        parse(text, isLastResort)?.kind,
      );
    }),
    { ...SEEDED, numRuns: 20_000 },
  );
});

it('leaves what is to be sent or asked exactly as it was written', () => {
  fc.assert(
    fc.property(anything, (rest) => {
      const text = `Now ${rest}`.trim();
      expect(parse(`send @api ${text}`)).toEqual({ kind: 'send', sessions: ['@api'], text });
      expect(parse(`ask ${text}`)).toMatchObject({ kind: 'ask', question: text });
      expect(parse(`in 2 hours, send ${text}`)).toMatchObject({
        when: 'in 2 hours',
        action: { text },
      });
    }),
    SEEDED,
  );
});

it('reads a command the same in any case and width, and with closing punctuation', () => {
  const command = fc.constantFrom(
    'list mine box2',
    'use box2:api',
    'read @api last 5',
    'exit 2',
    'mute 2h',
    'schedules pause k7m2',
    'worktrees prune box2',
    'requests k7m2',
  );
  const forms = [
    (letter: string) => letter,
    (letter: string) => letter.toUpperCase(),
    (letter: string) =>
      letter === ' ' ? '\u3000' : String.fromCharCode(letter.charCodeAt(0) + 0xfee0),
  ];
  fc.assert(
    fc.property(
      command,
      fc.infiniteStream(fc.constantFrom(...forms)),
      fc.constantFrom('', '.', '。', '！'),
      (plain, form, ending) => {
        expect(parse(plain.replace(/./g, (letter) => form.next().value(letter)) + ending)).toEqual(
          parse(plain),
        );
      },
    ),
    SEEDED,
  );
});
