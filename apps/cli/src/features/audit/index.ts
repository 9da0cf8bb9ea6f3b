import type { Command } from 'commander';
import { describeAuditDetail, listAuditRecords } from '#features/audit';
import type { InputOf } from '#protocol';
import { snippet } from '#text';
import { connect } from '../../core/hub.js';
import { dataCommand, HOST_OPTION, numberFor, type JsonOption } from '../../core/options.js';
import { show, table } from '../../core/output.js';

export function addCommands(program: Command): void {
  dataCommand(program, 'audit', 'who did what, where, and how it ended')
    .option('--person <name>', 'only by this person')
    .option(...HOST_OPTION)
    .option('--session <id>', 'only where the id contains this')
    .option('--last <count>', 'how many records', numberFor(listAuditRecords.input.last), 50)
    .option(
      '--before <id>',
      'the records before this one',
      numberFor(listAuditRecords.input.before),
    )
    .action(async ({ json, ...filter }: JsonOption & InputOf<typeof listAuditRecords>) => {
      const records = await connect().call(listAuditRecords, filter);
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
