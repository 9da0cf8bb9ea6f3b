import { setTimeout as delay } from 'node:timers/promises';
import { openSocket, type HubClient } from '#client';
import { listSessions, type SessionFilter } from '#features/sessions';
import { Refusal } from '#phrases';
import type { Session } from '#protocol';
import type { JsonOption } from '../../core/options.js';
import { print, printJsonLine } from '../../core/output.js';
import { stopSignal } from '../../core/signals.js';
import { sessionTable } from './session-table.js';

const { stdout } = process;
/** This switches to the alternate screen, with no cursor and no wrapping. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[?7h\x1b[?25h\x1b[?1049l';
const REDRAW_MS = 200;

/** It runs until Ctrl-C. The socket only says when to look again, so filters and order are those of `list`. */
export async function watchList(
  hub: HubClient,
  filter: SessionFilter,
  { json }: JsonOption,
): Promise<void> {
  const isScreen = stdout.isTTY && !json;
  const fetchList = async (): Promise<Session[]> =>
    (await hub.call(listSessions, { ...filter, limit: isScreen ? stdout.rows - 3 : undefined }))
      .items;
  let sessions = await fetchList();
  let isStale = false;
  let refusal: Refusal | undefined;
  const socket = openSocket(hub.credentials, '/clients', (given) => (refusal = given));
  const noteChange = (): void => void (isStale = true);
  socket.on('connect', () => socket.emit('sessions.subscribe', { days: 0 }, noteChange));
  socket.on(
    'disconnect',
    (why) => why === 'io server disconnect' && (refusal = new Refusal('token-invalid')),
  );
  socket.on('sessions', noteChange).on('access', noteChange);
  stdout.on('resize', noteChange);

  const stopping = stopSignal();
  if (isScreen) stdout.write(ENTER);
  for (let shown; !stopping.aborted && !refusal; await delay(REDRAW_MS)) {
    if (isStale) {
      isStale = false;
      sessions = await fetchList().catch(() => sessions);
    }
    const state = isScreen
      ? `${await sessionTable(sessions)}\n\n${socket.connected ? 'Live' : 'Connecting …'} · Ctrl-C leaves`
      : JSON.stringify(sessions);
    if (state === shown) continue;
    shown = state;
    if (isScreen) stdout.write(`\x1b[H${state.replaceAll('\n', '\x1b[K\n')}\x1b[J`);
    else if (json) printJsonLine(sessions);
    else print(`${await sessionTable(sessions)}\n`);
  }
  if (isScreen) stdout.write(LEAVE);
  socket.close();
  if (refusal) throw refusal;
}
