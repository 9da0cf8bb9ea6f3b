/**
 * A browser sees nothing of a WebSocket message until all of it is there, so on a slow link a large one
 * looks like silence. A client that has `parameter` in its address is sent such a message in pieces.
 */
export const PIECES = {
  parameter: 'pieces',
  /** Each piece starts with one of these two marks, which no Socket.IO packet does. */
  more: '+',
  last: '.',
  chars: 8 * 1024,
} as const;
