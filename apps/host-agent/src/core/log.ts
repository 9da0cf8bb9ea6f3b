import { createLog } from '#log';

export const log = createLog('host');
