import { describeGrants, listGrants, revokeGrant } from '#features/grants';
import { CODE } from '#protocol';
import { alone, tidy } from '../../core/messenger/arguments.js';
import { command } from '../../core/messenger/command.js';
import { inPages } from '../../core/messenger/pages.js';
import type { Verb } from '../../core/messenger/verb.js';

const list = inPages(listGrants, {}, (voice, all, page) => describeGrants(voice, page(all)));

export const GRANTS_VERBS: Verb[] = [
  { words: ['grants', '授权'], help: 'help-grants', parse: alone(list) },
  {
    words: ['revoke', '撤销'],
    parse(rest) {
      const code = tidy(rest);
      if (!CODE.test(code)) return code ? undefined : list;
      return command(revokeGrant, { code }, ({ voice }) => voice.say('grant-revoked', { code }));
    },
  },
];
