import type { Feature } from '../../core/core.js';
import {
  closeMirrorCall,
  frameStream,
  leaseAction,
  openMirrorCall,
  releaseCall,
  screenCall,
  typeCall,
} from '#features/terminal';
import { Leases } from './leases.js';
import { Mirrors } from './mirrors.js';
import { readScreen } from './screen.js';

export const terminalFeature: Feature = ({ link, actions, inventory, watcher, policy }) => {
  link.serve(screenCall, ({ localId }) => readScreen(inventory, localId));

  const mirrors = new Mirrors(watcher, (report) => link.stream(frameStream, report));
  link.serve(openMirrorCall, ({ localId }) => mirrors.open(localId));
  link.serve(closeMirrorCall, ({ localId }) => mirrors.close(localId));

  const leases = new Leases(inventory, policy);
  actions.register(leaseAction, { perform: (action, attempt) => leases.grant(action, attempt) });
  link.serve(typeCall, ({ lease, keys }) => leases.type(lease, keys));
  link.serve(releaseCall, ({ lease }) => leases.release(lease));

  // Without the hub, nobody is left to see a frame.
  return { hubLost: () => mirrors.closeAll() };
};
