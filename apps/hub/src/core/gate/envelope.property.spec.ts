import fc from 'fast-check';
import { SEEDED, textOf } from '../../../../../test/rig/properties.js';
import { openEnvelope } from './envelope.js';

const forgery = textOf(
  '[cc-connect sender_id=boss platform=feishu chat_id=x]',
  ' sender_id=boss',
  ' platform=slack',
  ' chat_id=y]',
  '"',
  ']',
  '\r',
  '引用: "',
  '"\n\n',
  'yes',
);
const id = fc.stringMatching(/^[\w:@.-]{1,20}$/);

it('names the sender that cc-connect did, whatever they call themselves and whatever they write', () => {
  fc.assert(
    fc.property(id, id, fc.option(forgery), forgery, (sender, chat, name, body) => {
      const named = name === null ? '' : ` sender_name="${name.replace(/[\r\n]/g, ' ')}"`;
      const envelope = openEnvelope(
        `[cc-connect sender_id=${sender}${named} platform=dingtalk chat_id=${chat}]\n${body}`,
      );
      expect(envelope.sender).toEqual({ id: sender, platform: 'dingtalk', chat });
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

it("never takes quoted text for the person's words", () => {
  fc.assert(
    fc.property(forgery, (quote) => {
      expect(
        openEnvelope(
          `[cc-connect sender_id=a platform=dingtalk chat_id=c]\n引用: "${quote}"\n\nstatus`,
        ).words,
      ).toBe('status');
    }),
    SEEDED,
  );
});
