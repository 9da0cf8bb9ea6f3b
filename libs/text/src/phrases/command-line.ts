/** What the command line says of its own input. */
export const COMMAND_LINE = {} as const;
