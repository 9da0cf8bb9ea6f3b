import type { Command } from 'commander';
import { describeAuditDetail } from '#features/audit';
import type { AuditRecord } from '#protocol';
import { snippet } from '#text';
import { connect } from '../hub.js';
import { dataCommand, wholeNumber, type JsonOption } from '../options.js';
import { show, table } from '../output.js';

export function auditCommand(program: Command): void {
  dataCommand(program, 'audit', 'who did what, where, and how it ended')
    .option('--person <name>', 'only by this person')
    .option('--host <name>', 'only on this host')
    .option('--session <id>', 'only where the id contains this')
    .option('--last <count>', 'how many records', wholeNumber(1, 1000), 50)
    .option('--before <id>', 'the records before this one', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(async ({ json, ...filter }: JsonOption) => {
      const records = await connect().get<AuditRecord[]>('audit', filter);
      await show({ json }, records, () =>
        table(
          ['ID', 'TIME (UTC)', 'PERSON', 'VIA', 'EVENT', 'TARGET', 'DETAIL'],
          records.map(({ id, at, person, via, event, host, session, detail }) => [
            id,
            new Date(at).toISOString().slice(0, 19).replace('T', ' '),
            person,
            snippet(via, 24),
            event,
            session?.replace(/(:.{8}).{3,}/, '$1') ?? host ?? '',
            describeAuditDetail(detail),
          ]),
        ),
      );
    });
}
