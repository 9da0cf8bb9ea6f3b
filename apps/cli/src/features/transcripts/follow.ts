import { openSocket, type HubClient } from '#client';
import { phrase, Refusal } from '#phrases';
import type { MessagePage, Session } from '#protocol';
import type { JsonOption } from '../../core/options.js';
import { print, printJsonLine, remark, voice } from '../../core/output.js';
import { describeMessages } from './messages.js';

/** Prints the page, and then each later message, until interrupted. */
export function follow(
  hub: HubClient,
  session: Session,
  first: MessagePage,
  { json }: JsonOption,
): Promise<never> {
  let after: string;
  const printPage = ({ messages, cursor }: MessagePage): void => {
    after = cursor;
    for (const message of messages) {
      if (json) printJsonLine(message);
      else print(`${describeMessages(session, [message])}\n`);
    }
  };
  printPage(first);

  return new Promise((_, reject) => {
    const socket = openSocket(hub.credentials, '/clients', reject);
    socket.on('connect', () =>
      socket.emit('transcript.follow', { session: session.id, after }, (response) => {
        if (!response.ok) reject(Refusal.from(response.reason));
      }),
    );
    socket.on('disconnect', () => socket.active || reject(new Refusal('token-invalid')));
    socket.on('transcript.failed', ({ reason }) =>
      remark(voice.tell(phrase('transcript-stuck'), reason)),
    );
    socket.on('messages', (page) => {
      if (!page.continues && after)
        remark('The transcript was rewound or replaced. It now ends:\n');
      printPage(page);
    });
  });
}
