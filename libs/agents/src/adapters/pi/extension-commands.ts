export type ExtensionCommand =
  { kind: 'steer'; text: string } | { kind: 'compact'; focus: string } | { kind: 'list-commands' };
