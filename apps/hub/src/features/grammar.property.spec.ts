import 'reflect-metadata';
import fc from 'fast-check';
import { askSession } from '#features/consult';
import { cancelProposal, confirmProposal } from '#features/proposals';
import { answerRequest, approveRequest, denyRequest } from '#features/requests';
import { proposeSend } from '#features/send';
import { SEEDED, textOf } from '../../../../test/rig/properties.js';
import { Grammar } from '../core/messenger/grammar.js';
import { FEATURES } from './index.js';

const grammar = new Grammar(FEATURES.flatMap(({ verbs = [] }) => verbs));

function parse(text: string, isLastResort = true) {
  const command = grammar.parse(text, {
    filterFor: (word) => (word === 'box2' ? { host: word } : undefined),
    isDirectory: (word) => word === 'api',
    isAgent: () => false,
    isA: (kind, word) => kind === 'preset' && word === 'review',
    isLastResort,
  });
  return command && { intent: command.intent, ...command.input };
}

const words = grammar.verbs.flatMap((verb) => verb.words);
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
      expect([
        confirmProposal,
        cancelProposal,
        approveRequest,
        denyRequest,
        answerRequest,
      ]).not.toContain(parse(text, isLastResort)?.intent);
    }),
    { ...SEEDED, numRuns: 20_000 },
  );
});

it('leaves what is to be sent or asked exactly as it was written', () => {
  fc.assert(
    fc.property(anything, (rest) => {
      const text = `Now ${rest}`.trim();
      expect(parse(`send @api ${text}`)).toEqual({
        intent: proposeSend,
        session: '@api',
        also: [],
        text,
      });
      expect(parse(`ask ${text}`)).toMatchObject({ intent: askSession, question: text });
      expect(parse(`in 2 hours, send ${text}`)).toMatchObject({
        when: 'in 2 hours',
        text,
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
