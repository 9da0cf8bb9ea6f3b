import type { Feature } from '../../core/feature.js';
import { AuditService } from './audit.service.js';

export const auditFeature: Feature = { providers: [AuditService] };
