import { join } from 'node:path';
import { clearLine, createInterface, cursorTo } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { openSocket } from '#client';
import { Home, makeFolderFor } from '#config';
import { sendChatMessage } from '#features/chat';
import { getMe } from '#features/people';
import { lockFile } from '#sqlite';
import { inert } from '#text';
import { connect } from '../../core/hub.js';
import { print, remark } from '../../core/output.js';
import { pipedLines } from '../../core/stdin/read.js';

const PIPED_WAIT_MS = 8000;

export async function chat(): Promise<void> {
  const hub = connect();
  const me = await hub.call(getMe);
  const { conversation, release } = freeConversation();
  const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
  const typed = isInteractive
    ? createInterface({ input: process.stdin, output: process.stdout, prompt: 'you › ' })
    : undefined;
  let isOpen = true;
  typed?.on('close', () => (isOpen = false));
  const prompt = (): void => {
    if (isOpen) typed?.prompt(true);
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
      for await (const part of await hub.call(sendChatMessage, { text, conversation }))
        process.stdout.write(inert(part.text));
      process.stdout.write('\n\n');
    } catch (error) {
      remark(`${(error as Error).message}\n`);
      if (!isInteractive) process.exitCode = 1;
    }
  };
  let lastExchange = Promise.resolve();
  for await (const text of typed ?? pipedLines()) {
    // A consult streams for as long as it takes, and must not keep `stop` from being said.
    await Promise.race([
      lastExchange,
      delay(isInteractive ? 200 : PIPED_WAIT_MS, undefined, { ref: false }),
    ]);
    lastExchange = Promise.all([lastExchange, text.trim() && say(text)]).then(prompt);
  }
  await lastExchange;
  socket.close();
  release?.();
}

/**
 * Two terminals in one conversation would change each other's rows, current session and what "yes"
 * confirms. So each takes the first that is not in use, and one alone always has the same.
 */
function freeConversation(): { conversation: string; release?: () => void } {
  for (let count = 1; ; count++) {
    const conversation = count === 1 ? 'terminal' : `terminal-${count}`;
    const path = join(new Home().root, 'chats', `${conversation}.lock`);
    try {
      makeFolderFor(path);
      const release = lockFile(path);
      if (release) return { conversation, release };
    } catch {
      // A home that cannot be written, as in a container, is no reason to refuse a chat.
      return { conversation };
    }
  }
}
