export { findPanes } from './find-panes.js';
export { Pane } from './pane.js';
export { parseScreen, plainText, type Screen, type Span } from './screen.js';
