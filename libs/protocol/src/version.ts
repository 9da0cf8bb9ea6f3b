import manifest from '../../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** Raised whenever a hub and a host-agent of different versions could misread each other. */
export const PROTOCOL_VERSION = 2;
