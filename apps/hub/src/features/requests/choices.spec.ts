import type { Choice, Question } from '#protocol';
import { checkedChoices, parseChoices } from './choices.js';

const question = (labels: string, multiple = false): Question => ({
  text: 'How many?',
  options: labels.split(' ').map((label) => ({ label })),
  multiple,
});
const [ONE, SOME, SMALL] = [question('5 10 20'), question('5 10 20', true), question('2 4 8')];

it.each<[string, Question[], Choice[]]>([
  ['3', [ONE], [['20']]],
  ['10', [ONE], [['10']]],
  ['"3"', [ONE], ['3']],
  ['“8080”', [ONE], ['8080']],
  ['"a" or "b"', [ONE], ['"a" or "b"']],
  ['lint; test', [ONE], ['lint; test']],
  ['"lint; test" ；1，3', [ONE, SOME], ['lint; test', ['5', '20']]],
  ['"2"', [SMALL], [['2']]],
  ['1', [SMALL], [['2']]],
  ['2', [question('1 2 3')], [['2']]],
])('reads the words %s', (text, questions, choices) => {
  expect(parseChoices(text, questions)).toEqual(choices);
});

it.each<[string, Question, RegExp]>([
  ['8080', ONE, /from 1 to 3.*in quotes/],
  ['2', SMALL, /2 is an option itself, and also the number of the option 4/],
])('does not guess at the words %s', (text, asked, message) => {
  expect(() => parseChoices(text, [asked])).toThrow(message);
});

it('takes data as it is', () => {
  const choices = ['3', 'a; b', ['10'], ['5', '20']];
  expect(checkedChoices(choices, [ONE, ONE, ONE, SOME])).toEqual(choices);
});

it.each<[Choice[], Question, RegExp]>([
  [[], ONE, /1 in all/],
  [[' \u200b'], ONE, /is empty/],
  [[['3']], ONE, /no option 3/],
  [[['5', '10']], ONE, /only one/],
  [['words'], SOME, /not words/],
])('refuses the data %j', (choices, asked, message) => {
  expect(() => checkedChoices(choices, [asked])).toThrow(message);
});
