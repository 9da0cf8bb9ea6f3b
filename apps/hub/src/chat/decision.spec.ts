import { gateSettings, Settings } from '#config';
import { parseDecision } from './decision.js';

const gate = gateSettings(Settings.parse({}));

it.each([
  ['yes', { kind: 'confirm' }],
  [' ＹＥＳ！ ', { kind: 'confirm' }],
  ['好的。', { kind: 'confirm' }],
  ['Yes K7M2.', { kind: 'confirm', code: 'k7m2' }],
  ['确认k7m2', { kind: 'confirm', code: 'k7m2' }],
  ['no k7m2', { kind: 'cancel', code: 'k7m2' }],
  ['不要', { kind: 'cancel' }],
])('reads %j', (text, decision) => {
  expect(parseDecision(text, gate)).toEqual(decision);
});

it.each([
  'no, that is not ok',
  'yes but wait',
  'yes sure',
  'ok?',
  '好？',
  '不好',
  '是吗',
  'not ok',
  'yesterday',
  'yk7m2',
  'yes\nno',
  '...',
  '',
])('takes %j for no decision', (text) => {
  expect(parseDecision(text, gate)).toBeUndefined();
});
