import type { AuditRecord } from '#protocol';
import { snippet } from '#text';

/** The start of a record's detail, on one line. */
export function describeAuditDetail({ action, ...detail }: AuditRecord['detail']): string {
  const { kind, text } = (action ?? {}) as { kind?: string; text?: string };
  const values = Object.values(detail)
    .flat()
    .map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
  return snippet([kind, text && JSON.stringify(text), ...values].filter(Boolean).join(' '));
}
