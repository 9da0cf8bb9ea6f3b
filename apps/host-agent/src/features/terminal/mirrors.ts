import { frameStream } from '#features/terminal';
import { Refusal } from '#phrases';
import type { StreamReport } from '#protocol';
import { Mirror } from '#tmux';
import type { Watcher } from '../../core/sessions/watcher.js';
import { isShowable } from './screen.js';

/** Keeps one mirror for each pane that is being watched, however many viewers it has. */
export class Mirrors {
  private readonly mirrors = new Map<string, Promise<Mirror>>();

  constructor(
    private readonly watcher: Watcher,
    private readonly send: (report: StreamReport<typeof frameStream>) => void,
  ) {
    const review = (localId: string): void => {
      if (this.mirrors.has(localId) && !isShowable(watcher.inventory.find(localId)))
        this.close(localId);
    };
    watcher.on('changed', review).on('sweep', () => [...this.mirrors.keys()].forEach(review));
  }

  async open(localId: string): Promise<void> {
    const located = await this.watcher.inventory.recheck(localId);
    if (!isShowable(located)) throw new Refusal('no-screen');
    if (!this.mirrors.has(localId)) this.start(localId, Mirror.open(located.pane!));
    (await this.mirrors.get(localId))?.refresh();
  }

  close(localId: string): void {
    const opening = this.mirrors.get(localId);
    if (!opening) return;
    this.mirrors.delete(localId);
    opening.then((mirror) => mirror.close()).catch(() => {});
    this.send({ localId });
  }

  closeAll(): void {
    for (const localId of this.mirrors.keys()) this.close(localId);
  }

  private start(localId: string, opening: Promise<Mirror>): void {
    const isCurrent = (): boolean => this.mirrors.get(localId) === opening;
    const end = (): void => {
      if (isCurrent()) this.close(localId);
    };
    this.mirrors.set(localId, opening);
    opening.then(
      (mirror) =>
        mirror.on('end', end).on('frame', (frame) => isCurrent() && this.send({ localId, frame })),
      end,
    );
  }
}
