/** A host's own policy, and the settings that give it. */
export const POLICY = {} as const;
