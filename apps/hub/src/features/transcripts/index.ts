import type { Feature } from '../../core/feature.js';
import { ExportService } from './export.service.js';
import { TRANSCRIPTS_VERBS } from './transcripts.chat.js';
import { TranscriptsGateway } from './transcripts.gateway.js';
import { TranscriptsService } from './transcripts.service.js';

export const transcriptsFeature: Feature = {
  providers: [ExportService, TranscriptsGateway, TranscriptsService],
  verbs: TRANSCRIPTS_VERBS,
};
