import { agreesWithKey, hasEmptySender, isDirectChat } from './session-key.js';

const agrees = (key: string, id: string, chat = 'C') =>
  agreesWithKey({ platform: key.split(':')[0]!, id, chat }, key);

it.each([
  ['dingtalk:g:C:U', false],
  ['dingtalk:d:C:U', true],
  ['feishu:C:U', false],
  ['lark:C:U', false],
  ['telegram:-5:U', false],
  ['telegram:-5:7:U', false],
  ['telegram:U:U', true],
  ['slack:C:U', false],
  ['slack:D1:U', true],
  ['discord:C:U', false],
  ['qq:C:U', false],
  ['qqbot:U', true],
  ['tuitui:C:U', false],
  ['wecom:C:U', false],
  ['wecom:U:U', true],
  ['wecom:U', true],
  ['weixin:dm:U', true],
  ['weibo:U:U', true],
  ['max:C:U', false],
  ['googlechat:spaces/1:U', false],
  ['yuanbao:dm:U', true],
  ['wps-xiezuo:corp:C:U', true],
])('takes only the sender that %s names; direct: %s', (key, isDirect) => {
  expect([agrees(key, 'U'), agrees(key, 'eve')]).toEqual([true, false]);
  expect(isDirectChat(key, 'U')).toBe(isDirect);
  expect([hasEmptySender(key), hasEmptySender(key.slice(0, -1))]).toEqual([false, true]);
});

it("finds Matrix's sender among the colons", () => {
  const key = 'matrix:!room:x.example:@ann:x.example';
  expect([agrees(key, '@ann:x.example'), agrees(key, '@eve:x.example')]).toEqual([true, false]);
});

it.each([
  'dingtalk:g:C',
  'feishu:C',
  'feishu:C:root:T',
  'telegram:-5',
  'slack:C:t:T',
  'discord:T',
  'qq:g:C',
  'tuitui:C',
  'line:C',
  'matrix:!room:x.example',
  'googlechat:spaces/1:t:T',
  'webex:C:person-id',
  'yuanbao:group:C',
  'wps-xiezuo:corp:C',
])('takes any sender of that platform, and no other, in the group %s', (key) => {
  expect([agrees(key, 'U'), isDirectChat(key, 'U')]).toEqual([true, false]);
  expect(agreesWithKey({ platform: 'other', id: 'U', chat: 'C' }, key)).toBe(false);
});

it("does not take a shared Telegram topic for a sender's id", () => {
  expect(agrees('telegram:-5:7', '1001', '-5:7')).toBe(true);
});
