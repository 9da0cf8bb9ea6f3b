import { clearLine, createInterface, cursorTo } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { openSocket } from '#client';
import type { PersonInfo } from '#protocol';
import { inert } from '#text';
import { connect } from './hub.js';
import { print, remark } from './output.js';

const conversation = 'terminal';
const PIPED_WAIT_MS = 8000;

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
  const say = async (text: string): Promise<void> => {
    try {
      for await (const part of hub.chat({ text, conversation }))
        process.stdout.write(inert(part.text));
      process.stdout.write('\n\n');
    } catch (error) {
      remark(`${(error as Error).message}\n`);
      if (!isInteractive) process.exitCode = 1;
    }
  };
  let lastTurn = Promise.resolve();
  for await (const text of lines) {
    // A consult streams for as long as it takes, and must not keep `stop` from being said.
    await Promise.race([
      lastTurn,
      delay(isInteractive ? 200 : PIPED_WAIT_MS, undefined, { ref: false }),
    ]);
    lastTurn = Promise.all([lastTurn, text.trim() && say(text)]).then(prompt);
  }
  await lastTurn;
  socket.close();
}
