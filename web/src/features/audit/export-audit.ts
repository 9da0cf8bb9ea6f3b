import Papa from 'papaparse';
import { listAuditRecords } from '#features/audit';
import type { AuditRecord, InputOf } from '#protocol';
import { api } from '../../core/hub/api.js';

const PAGE = 1000;

/** This saves every record that the filter matches, not only those on show. */
export async function exportAudit(
  filter: InputOf<typeof listAuditRecords>,
  format: 'csv' | 'json',
): Promise<void> {
  const pages: AuditRecord[][] = [];
  do
    pages.unshift(
      await api.call(listAuditRecords, { ...filter, last: PAGE, before: pages[0]?.[0]?.id }),
    );
  while (pages[0]!.length === PAGE);

  const records = pages.flat();
  const link = document.createElement('a');
  link.href = URL.createObjectURL(
    new Blob([format === 'json' ? JSON.stringify(records, null, 2) : asCsv(records)]),
  );
  link.download = `agentmesh-audit.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

function asCsv(records: AuditRecord[]): string {
  const rows = records.map(({ at, detail, ...rest }) => ({
    ...rest,
    at: new Date(at).toISOString(),
    detail: JSON.stringify(detail),
  }));
  const columns = ['id', 'at', 'person', 'via', 'event', 'host', 'session', 'detail'];
  // The mark makes Excel read UTF-8, and the escaping keeps a name from being run as a formula.
  return `\ufeff${Papa.unparse(rows, { columns, escapeFormulae: true })}`;
}
