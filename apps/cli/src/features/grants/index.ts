import type { Command } from 'commander';
import { describeGrants, listGrants, revokeGrant } from '#features/grants';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'grants', 'what may act without asking each time').action(
    async (options: JsonOption) => {
      const found = await connect().call(listGrants);
      await show(options, found, () => describeGrants(voice, found));
    },
  );
  dataCommand(program, 'revoke <code>', 'end a grant').action(
    async (code: string, options: JsonOption) => {
      const grant = await connect().call(revokeGrant, { code });
      await show(options, grant, () => voice.say('grant-revoked', grant));
    },
  );
}
