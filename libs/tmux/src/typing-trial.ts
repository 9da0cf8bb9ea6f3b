import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { poll } from '#processes';
import { OwnPane } from './own-pane.js';
import { bracketed } from './pane.js';
import { screenText } from './screen.js';
import { tmux } from './tmux.js';

const TIMEOUT_MS = 5000;
/** The trial sends one of each thing that agents are sent: a paste, Escape, a control key and Enter. */
const KEYS = `${bracketed(['a\n好'])}\x1b\x13\r`;
/** It shows each byte that it gets, and ends by itself if the trial is cut short. */
const SHOW_BYTES = `
  process.stdin.setRawMode(true).on('data', (bytes) => process.stdout.write(bytes.toString('hex')))
  process.stdout.write('got:')
  setTimeout(process.exit, ${3 * TIMEOUT_MS})`;

/**
 * Types into a pane of its own and reads it back. That is on the user's usual server if it runs, and
 * otherwise on a private one, since starting theirs would run their tmux.conf.
 */
export async function tryTyping(): Promise<{ serverVersion: string; isIntact: boolean }> {
  const isRunning = await tmux(undefined, [['list-sessions']]).then(
    () => true,
    () => false,
  );
  if (isRunning) return tryOn(undefined);
  const folder = mkdtempSync(join(tmpdir(), 'am-'));
  const socket = join(folder, 'tmux');
  try {
    await tmux(socket, [['-f', '/dev/null', 'new-session', '-d', 'sleep', '30']]);
    return await tryOn(socket);
  } finally {
    await tmux(socket, [['kill-server']]).catch(() => {});
    rmSync(folder, { recursive: true, force: true });
  }
}

async function tryOn(socket: string | undefined): ReturnType<typeof tryTyping> {
  const name = `agentmesh-trial-${randomBytes(2).toString('hex')}`;
  const reserved = await OwnPane.reserve(name, socket);
  const pane = await reserved.run([process.execPath, '-e', SHOW_BYTES], '');
  const shows = async (text: string): Promise<boolean> =>
    !!(await poll(TIMEOUT_MS, async () => {
      const capture = await pane.capture();
      return capture && screenText(capture.screen).replaceAll('\n', '').endsWith(text);
    }));
  try {
    const serverVersion = (
      await tmux(pane.socket, [['display-message', '-p', '#{version}']])
    ).trim();
    if (await shows('got:')) await pane.write(KEYS);
    return { serverVersion, isIntact: await shows(`got:${Buffer.from(KEYS).toString('hex')}`) };
  } finally {
    await pane.close();
  }
}
