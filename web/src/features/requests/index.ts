import { approveRequest } from '#features/requests';
import type { ConsoleFeature } from '../../core/feature.js';
import { may } from '../../core/hub/identity.js';
import { requests as openRequests } from '../../core/state/fleet.js';

export const requests: ConsoleFeature = {
  attention: () => (may(approveRequest) ? openRequests.value.length : 0),
};
