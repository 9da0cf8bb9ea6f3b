import { matchExpression } from './terms.js';

const conditionsOf = (query: string) => matchExpression(query).split(' AND ').length;

it('asks the index for no more when a run of Chinese repeats itself', () =>
  expect(conditionsOf('哈'.repeat(40))).toBe(conditionsOf('哈'.repeat(5))));

it('seeks each run of a long quotation as it stands', () =>
  expect(conditionsOf(`${'数据库连接池超时'.repeat(5)}，已经修复`)).toBe(2));
