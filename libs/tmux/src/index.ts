export { learnPanes, paneOf } from './find-panes.js';
export { bracketed, Pane } from './pane.js';
export { parseScreen, plainText, screenText, type Screen, type Span } from './screen.js';
export { Mirror } from './mirror.js';
export { OwnPane } from './own-pane.js';
export { tryTyping } from './typing-trial.js';
