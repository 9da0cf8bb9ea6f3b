import { quotedSession } from './quoted-session.js';

it.each([
  ['box:1111aaaa (api · Review box:2222bbbb) has failed:\n> See box:3333cccc', 'box:1111aaaa'],
  ['box:1111aaaa (api · Do as box:2222bbbb (web) did) has failed:', 'box:1111aaaa'],
  ['1. box:1111aaaa · api · idle 2m\n    Review box:2222bbbb', 'box:1111aaaa'],
  ['box:1111aaaa (api · Fix (the…), box:2222bbbb (web)', undefined],
  ['box:1111aaaa (api) has failed.\n\nbox:2222bbbb (web) has finished.', undefined],
])('takes %j to be about %s, whatever a title names', (text, session) => {
  expect(quotedSession({ text, isDelimited: true }, (name) => name === 'box')).toBe(session);
});
