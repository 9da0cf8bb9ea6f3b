import { Option, type Command } from 'commander';
import { createToken, listTokens, revokeToken } from '#features/tokens';
import type { TokenInfo, TokenKind } from '#protocol';
import { connect } from '../../core/hub.js';
import { choicesOf, dataCommand, type JsonOption } from '../../core/options.js';
import { show, table, voice } from '../../core/output.js';

export function addCommands(program: Command): void {
  const tokens = program.command('tokens').description('credentials for people, bridges and MCP');
  const kinds =
    'a bridge speaks for linked IM senders; MCP can only read and propose; metrics is for Prometheus';

  dataCommand(tokens, 'create', 'make a token and print it, once')
    .addOption(
      new Option('--for <kind>', kinds)
        .choices(choicesOf(createToken.input.kind))
        .makeOptionMandatory(),
    )
    .option('--user <name>', 'whose it is; by default, yours')
    .action(async (options: JsonOption & { for: TokenKind; user?: string }) => {
      const made = await connect().call(createToken, {
        kind: options.for,
        person: options.user,
      });
      await show(options, made, () => made.token);
    });

  dataCommand(tokens, 'list', "your tokens; for an admin, everybody's").action(
    async (options: JsonOption) => {
      const found = await connect().call(listTokens);
      await show(options, found, () =>
        table(
          ['ID', 'FOR', 'PERSON', 'AGE', 'USED BY'],
          found.map((token) => [
            token.id,
            token.kind,
            token.person,
            voice.age(token.createdAt),
            usersOf(token),
          ]),
        ),
      );
    },
  );

  dataCommand(tokens, 'revoke <id>', 'end a token').action(
    async (id: string, options: JsonOption) => {
      const token = await connect().call(revokeToken, { id });
      await show(
        options,
        token,
        () =>
          `The ${token.kind} token ${id} no longer works.${token.isLocal ? " The hub's own account has a new one." : ''}`,
      );
    },
  );
}

function usersOf({ isLocal, isCurrent }: TokenInfo): string {
  return [isCurrent && 'this command', isLocal && "the hub's account"].filter(Boolean).join(', ');
}
