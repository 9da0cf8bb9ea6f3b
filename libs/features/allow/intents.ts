import { coreSchemas, field, gives, intent, optional, PROPOSES } from '#protocol';
import { RULE_MINUTES } from './terms.js';

export const proposeRule = intent({
  about: "Proposes that the worker's matching requests be approved without asking, for a while.",
  route: 'POST /api/sessions/:session/allow',
  ...PROPOSES,
  input: {
    session: field.session(),
    rule: field.longText("`edits`, a tool's name, or a command such as `npm test *`."),
    minutes: optional(field.int(1, RULE_MINUTES.most, `By default, ${RULE_MINUTES.usual}.`)),
  },
});

/** The request shows its rule, so this is its own confirmation, as an approval is. */
export const approveAlways = intent({
  about: 'Allows it, and for an hour whatever else of that worker matches its `rule`.',
  route: 'POST /api/requests/:code/always',
  role: 'operator',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(coreSchemas, 'Proposal'),
});
