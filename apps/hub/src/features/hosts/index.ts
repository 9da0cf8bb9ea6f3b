import type { Feature } from '../../core/feature.js';
import { HostsService } from './hosts.service.js';

export const hostsFeature: Feature = { providers: [HostsService] };
