import { CHECK } from '#features/checks';
import { FORCE } from '#features/control';
import { LATER } from '#features/schedules';
import { field, intent, listOf, optional, PROPOSES } from '#protocol';

export const proposeSend = intent({
  about: 'Proposes typing a message, after a takeover if the session needs one.',
  route: 'POST /api/sessions/:session/send',
  ...PROPOSES,
  input: {
    session: field.session(),
    text: field.longText(),
    also: optional(listOf(field.session('More sessions to send it to.'))),
    interrupt: field.flag('Ends the current turn first.'),
    force: FORCE,
    check: CHECK,
    ...LATER,
  },
});
