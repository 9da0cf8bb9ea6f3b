import { CHECK } from '#features/checks';
import { FORCE } from '#features/control';
import { LATER } from '#features/schedules';
import { coreSchemas, field, gives, intent, listOf, optional } from '#protocol';

export const proposeSend = intent({
  about: 'Proposes typing a message, after a takeover if the session needs one.',
  route: 'POST /api/sessions/:session/send',
  role: 'operator',
  effect: 'proposal',
  input: {
    session: field.session(),
    text: field.longText(),
    also: optional(listOf(field.session('More sessions to send it to.'))),
    interrupt: field.flag('Ends the current turn first.'),
    force: FORCE,
    check: CHECK,
    ...LATER,
  },
  result: gives.json(coreSchemas, 'Proposal'),
});
