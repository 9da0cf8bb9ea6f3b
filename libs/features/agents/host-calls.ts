import { z } from 'zod';
import { hostCall, LocalAgent } from '#protocol';

/** The host starts a login shell, and then each agent. */
export const agentsCall = hostCall('agents', z.object({}), z.array(LocalAgent), 35_000);
