import { readFileSync } from 'node:fs';
import { acpAdapter, adapters, profileOf } from '../index.js';

it('offers for each agent what the table in the docs says', () => {
  const [heading, , ...rows] = readFileSync('docs/agents.md', 'utf8')
    .match(/(^\|.*\n)+/m)![0]
    .trim()
    .split('\n')
    .map((row) => row.split('|').map((cell) => cell.replaceAll('`', '').trim()));
  const documented = rows.map((row) => [
    row[1],
    heading!.filter((_, at) => row[at] === '✓').sort(),
  ]);
  const declared = [...adapters, acpAdapter('acp-NAME', '')]
    .map(profileOf)
    .map(({ name, capabilities }) => [name, capabilities.toSorted()]);
  expect(documented).toEqual(declared);
});
