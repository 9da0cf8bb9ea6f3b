import { openSocket, type HubClient } from '#client';
import { paint } from '#features/terminal';
import { Refusal } from '#phrases';
import type { Acknowledgement, Frame, Session } from '#protocol';
import { labelOf } from '#wording';

const { stdin, stdout } = process;
/** This switches to the alternate screen, with pastes bracketed as the agent expects them. */
const ENTER = '\x1b[?1049h\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';

/** Shows the pane in this terminal until the person leaves. With a lease, their keys go to it. */
export async function mirror(hub: HubClient, session: Session, lease?: string): Promise<void> {
  const hint = `${labelOf(session)} · ${lease ? 'typing · Ctrl-] leaves' : 'read-only · q leaves'}`;
  let shown: Frame | undefined;
  const draw = (): void => {
    if (shown)
      stdout.write(
        `${paint(shown, stdout.rows - 1)}\x1b7\x1b[${stdout.rows};1H\x1b[7m ${hint} \x1b[0m\x1b8`,
      );
  };

  let leave!: (error?: Error) => void;
  const left = new Promise<void>(
    (resolve, reject) => (leave = (error) => (error ? reject(error) : resolve())),
  );
  const check = (response: Acknowledgement<null>): void =>
    response.ok ? undefined : leave(Refusal.from(response.reason));
  const socket = openSocket(hub.credentials, '/clients', leave);
  socket.on('connect', () => socket.emit('terminal.watch', { session: session.id }, check));
  // Keys typed while the link is down must not arrive later, so a lost link ends it.
  socket.on('disconnect', (cause) =>
    leave(new Refusal('hub-unreachable', { url: hub.credentials.url, cause })),
  );
  socket.on('frame', ({ frame }) => {
    shown = frame;
    if (frame) draw();
    else leave(new Refusal('no-screen'));
  });

  stdout.on('resize', draw).write(ENTER);
  stdin.setRawMode(true).setEncoding('utf8').resume();
  stdin.on('data', (keys: string) => {
    if (keys.includes('\x1d') || (!lease && /[q\x03]/.test(keys))) leave();
    else if (lease && socket.connected) socket.emit('terminal.type', { lease, keys }, check);
  });
  await left.finally(() => {
    socket.close();
    stdin.setRawMode(false).pause();
    stdout.write(LEAVE);
  });
}
