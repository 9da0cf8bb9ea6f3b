import { appendFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import type { Message } from '#protocol';
import { scratchFolder, TranscriptWriter } from '../../../../../test/rig/index.js';
import { SEEDED, textOf } from '../../../../../test/rig/properties.js';
import { claudeFormat } from '../../adapters/claude/transcript-format.js';
import { JsonlTranscript } from './jsonl-transcript.js';
import { summarize } from './summary.js';

const entry = fc.record({
  type: fc.constantFrom('user', 'assistant', 'garbage'),
  text: textOf('你好', '😀', '"}', '\u2028'),
  // Some lines are longer than the blocks that the file is read in.
  padding: fc.constantFrom(0, 0, 0, 0, 70_000),
  ending: fc.constantFrom('\n', '\r\n'),
});

it('gives each message once and the same summary, wherever the writes are cut', () => {
  const folder = scratchFolder();
  fc.assert(
    fc.property(
      fc.array(entry, { minLength: 1, maxLength: 12 }),
      fc.array(fc.double({ min: 0, max: 1, noNaN: true })),
      fc.array(fc.nat(400)),
      (entries, shares, offsets) => {
        const writer = new TranscriptWriter(folder, '/w/api');
        const said = entries.map(
          ({ text, padding }, at) => `${at} ${text.toWellFormed()}${'界'.repeat(padding)}.`,
        );
        const lines = entries.map(
          ({ type, ending }, at) =>
            (type === 'garbage'
              ? `{"broken ${at}`
              : writer.line({ type, message: { content: said[at] } }).trimEnd()) + ending,
        );
        const bytes = Buffer.from(lines.join(''));
        const cuts = [
          ...shares.map((share) => Math.floor(share * bytes.length)),
          ...offsets.map((back) => Math.max(0, bytes.length - back)),
          bytes.length,
        ];

        writeFileSync(writer.path, '');
        const transcript = new JsonlTranscript(writer.path, claudeFormat);
        let [followed, written]: [Message[], number] = [[], 0];
        let { cursor } = transcript.page({ last: 500 });
        let summary = summarize(claudeFormat, writer.path);
        for (const cut of cuts.sort((a, b) => a - b)) {
          appendFileSync(writer.path, bytes.subarray(written, (written = cut)));
          const page = transcript.page({ last: 500, after: cursor });
          [followed, cursor] = [
            page.continues ? [...followed, ...page.messages] : page.messages,
            page.cursor,
          ];
          summary = summarize(claudeFormat, writer.path, summary);
        }

        expect(followed.map(({ id }) => transcript.message(id)?.text)).toEqual(
          said.filter((_, at) => entries[at]!.type !== 'garbage'),
        );
        expect(summary).toEqual(summarize(claudeFormat, writer.path));
      },
    ),
    { ...SEEDED, numRuns: 200 },
  );
});
