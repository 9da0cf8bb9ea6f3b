const SHARED = [
  // cc-connect speaks under these names for its schedulers, its webhook and its own admin page.
  /^[^:]+:(cron|timer|heartbeat|webhook|web-admin|system)$/,
  // Telegram gives these ids to every anonymous group admin, and to every post made as a channel.
  /^telegram:(1087968824|136817688|777000)$/,
  // These platforms give 0 when they do not know the sender.
  /^(qq|max):0$/,
];

/** Many people or programs write under a shared sender id, so it can be linked to nobody. */
export function isSharedSender(sender: string): boolean {
  return SHARED.some((pattern) => pattern.test(sender));
}
