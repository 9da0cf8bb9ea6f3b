import type { Command } from 'commander';
import { Home } from '#config';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { print, show, voice } from '../../core/output.js';
import { stopSignal } from '../../core/signals.js';

const platforms = (): Promise<typeof import('./platforms.js')> => import('./platforms.js');

const OPTIONS_HELP = `
Options are cc-connect's own, as --client-id ID or client_id=ID. Missing ones are asked for.
  dingtalk   client_id, client_secret, and optionally card_template_id (Stream mode)
  feishu     app_id, app_secret
  telegram   token
  slack      bot_token, app_token
  discord    token
  wecom      bot_id, bot_secret (WebSocket mode)
Any other cc-connect platform takes its options as they are.`;

export function addCommands(program: Command): void {
  const im = program
    .command('im')
    .description('connect DingTalk, Feishu, Telegram and others, through cc-connect');

  im.command('add <platform> [options...]')
    .description("store a platform's credentials, or change some of them")
    .allowUnknownOption()
    .addHelpText('after', OPTIONS_HELP)
    .action(async (platform: string, words: string[]) =>
      print(await (await platforms()).add(platform, words)),
    );

  dataCommand(im, 'list', 'the platforms, with the names of their options').action(
    async (options: JsonOption) => {
      const found = (await platforms()).list();
      const lines = found.map(({ platform, options: names }) => `${platform}: ${names.join(', ')}`);
      await show(options, found, () => lines.join('\n') || voice.say('no-platforms'));
    },
  );

  im.command('remove <platform>')
    .description('forget a platform')
    .action(async (platform: string) => print(await (await platforms()).remove(platform)));

  im.command('start')
    .description('run cc-connect, and push notices through it')
    .action(async () => {
      const stopping = stopSignal();
      const { runRelay } = await import('../../../../acp-bridge/src/relay/relay.js');
      await runRelay(new Home(), stopping);
    });
}
