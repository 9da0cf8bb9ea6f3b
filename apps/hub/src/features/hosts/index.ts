import type { Feature } from '../../core/feature.js';
import { HOSTS_VERBS } from './hosts.chat.js';
import { HostsService } from './hosts.service.js';
import { Installer } from './installer.service.js';

export const hostsFeature: Feature = { providers: [HostsService, Installer], verbs: HOSTS_VERBS };
