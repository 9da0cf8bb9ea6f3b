import { z } from 'zod';
import { Frame, hostCall, hostStream, PaneScreen } from '#protocol';

const Pane = z.object({ localId: z.string() });

export const screenCall = hostCall('screen', Pane, PaneScreen);

/** A report without a frame says that the mirror has ended. */
export const frameStream = hostStream('terminal.frame', Pane.extend({ frame: Frame.optional() }));

/** Frames then come in `frameStream`, until the mirror is closed or the worker ends. */
export const openMirrorCall = hostCall('terminal.open', Pane, z.null());
export const closeMirrorCall = hostCall('terminal.close', Pane, z.null());

export const typeCall = hostCall(
  'terminal.type',
  z.object({ lease: z.string(), keys: z.string() }),
  z.null(),
);
export const releaseCall = hostCall('terminal.release', z.object({ lease: z.string() }), z.null());
