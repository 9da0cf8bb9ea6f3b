import type { Feature } from '../../core/feature.js';
import { HostsService } from './hosts.service.js';
import { Installer } from './installer.service.js';

export const hostsFeature: Feature = { providers: [HostsService, Installer] };
