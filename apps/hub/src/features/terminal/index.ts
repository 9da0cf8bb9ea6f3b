import type { Feature } from '../../core/feature.js';
import { Leases } from './leases.service.js';
import { Mirrors } from './mirrors.service.js';
import { TERMINAL_VERBS } from './terminal.chat.js';
import { TerminalGateway } from './terminal.gateway.js';
import { TerminalService } from './terminal.service.js';

export const terminalFeature: Feature = {
  providers: [Leases, Mirrors, TerminalGateway, TerminalService],
  verbs: TERMINAL_VERBS,
};
