export const LIMITS = {
  /** One chat message, or the text of one action. */
  textBytes: 64 * 1024,
  transcriptLineBytes: 32 * 1024 * 1024,
  pageMessages: 500,
  /** One slice of a message that is fetched whole. */
  sliceChars: 256 * 1024,
  socketMessageBytes: 16 * 1024 * 1024,
} as const;
