import { Injectable } from '@nestjs/common';
import { closeMirrorCall, frameStream, openMirrorCall } from '#features/terminal';
import { sessionId, splitSessionId, type Frame, type Session } from '#protocol';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';

/** Given nothing when the mirror has ended. */
type Viewer = (frame?: Frame) => void;

/** Fans a pane's frames out to its viewers. The host mirrors it only while there are any. */
@Injectable()
export class Mirrors {
  private readonly viewers = new Map<string, Set<Viewer>>();

  constructor(
    private readonly links: HostLinks,
    directory: Directory,
  ) {
    links.listen(frameStream, (host, { localId, frame }) =>
      this.show(sessionId(host, localId), frame),
    );
    directory.on('host', (host) => {
      for (const id of this.viewers.keys())
        if (splitSessionId(id).host === host) this.show(id, undefined);
    });
  }

  /** Resolves, once the host has agreed, with the function that stops it. */
  async watch({ id, host, localId }: Session, viewer: Viewer): Promise<() => void> {
    // An ending that the host reports for an earlier mirror comes before this answer, and is not ours.
    await this.links.call(host, openMirrorCall, { localId });
    const viewers = this.viewers.get(id) ?? new Set();
    this.viewers.set(id, viewers.add(viewer));
    // Opening again only asks for a frame, in case the first came before there was a viewer.
    this.links.call(host, openMirrorCall, { localId }).catch(() => viewer(undefined));
    return () => {
      viewers.delete(viewer);
      if (viewers.size > 0 || this.viewers.get(id) !== viewers) return;
      this.viewers.delete(id);
      this.links.call(host, closeMirrorCall, { localId }).catch(() => {});
    };
  }

  private show(id: string, frame: Frame | undefined): void {
    for (const viewer of this.viewers.get(id) ?? []) viewer(frame);
    if (!frame) this.viewers.delete(id);
  }
}
