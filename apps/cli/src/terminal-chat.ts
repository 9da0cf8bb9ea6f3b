import { clearLine, createInterface, cursorTo } from 'node:readline';
import { openSocket } from '#client';
import type { PersonInfo } from '#protocol';
import { inert } from '#text';
import { connect } from './hub.js';
import { print, remark } from './output.js';

const conversation = 'terminal';

export async function chat(): Promise<void> {
  const hub = connect();
  const me = await hub.get<PersonInfo>('me');
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
  const lines = createInterface({
    input: process.stdin,
    output: isInteractive ? process.stdout : undefined,
    prompt: 'you › ',
  });
  let isOpen = true;
  lines.on('close', () => (isOpen = false));
  const prompt = (): void => {
    if (isInteractive && isOpen) lines.prompt(true);
  };

  const socket = openSocket(hub.credentials, '/clients', ({ message }) => remark(message));
  socket.on('connect', () => socket.emit('notices.subscribe', { conversation }, () => {}));
  socket.on('notice', ({ text }, ack) => {
    // The notice goes above whatever is being typed, which is then drawn again.
    if (isInteractive) {
      clearLine(process.stdout, 0);
      cursorTo(process.stdout, 0);
    }
    print(`${text}\n`);
    prompt();
    ack();
  });

  if (isInteractive)
    print(`You are ${me.name} at ${hub.credentials.url}. Say \`help\`; Ctrl-D leaves.\n`);
  prompt();
  for await (const text of lines) {
    try {
      if (!text.trim()) continue;
      for await (const part of hub.chat({ text, conversation }))
        process.stdout.write(inert(part.text));
      process.stdout.write('\n\n');
    } catch (error) {
      if (!isInteractive) throw error;
      remark(`${(error as Error).message}\n`);
    } finally {
      prompt();
    }
  }
  socket.close();
}
