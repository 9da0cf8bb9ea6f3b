import { CHECK } from '#features/checks';
import { FORCE } from '#features/control';
import { LATER } from '#features/schedules';
import { field, intent, listOf, optional, PROPOSES } from '#protocol';

export const proposeSend = intent({
  about:
    'Proposes typing a message, after a takeover if the session needs one. A text that begins with the exact name of one of its commands runs that.',
  route: 'POST /api/sessions/:session/send',
  ...PROPOSES,
  input: {
    session: field.session(),
    text: field.longText(),
    also: optional(listOf(field.session('More sessions to send it to.'))),
    now: field.flag('Goes into the running turn, where the agent allows that.'),
    asText: field.flag('Types `/NAME` as words, even if the session has such a command.'),
    interrupt: field.flag('Ends the current turn first.'),
    force: FORCE,
    check: CHECK,
    ...LATER,
  },
});
