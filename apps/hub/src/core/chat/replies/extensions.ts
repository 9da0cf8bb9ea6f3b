import { compareExtensions, type MatrixCell, type MatrixRow } from '#features/extensions';
import type { Voice } from '#phrases';
import { grouped } from '#protocol';
import { snippet } from '#text';
import type { Reply } from './reply.js';

const ROWS = 10;
const HOSTS_NAMED = 4;

/** What differs comes first, since that is what is usually being looked for. */
export const extensionsReply: Reply<'extensions'> = ({ voice }, inventory, intent) => {
  const { skip = 0 } = intent;
  const rows = compareExtensions(inventory).sort((a, b) => unevenness(b) - unevenness(a));
  const [count, uneven] = [rows.length, rows.filter(unevenness).length];
  const remaining = count - skip - ROWS;
  const problems = inventory.hosts.flatMap(({ host, problems }) =>
    problems.map((problem) => `${host}: ${voice.tell(problem)}`),
  );
  const parts = [
    count > 0 ? voice.say('extensions-heading', { count, uneven }) : voice.say('extensions-none'),
    rows
      .slice(skip, skip + ROWS)
      .map((row) => describeRow(voice, row))
      .join('\n'),
    skip === 0 ? [...problems.slice(0, ROWS), ...(problems[ROWS] ? ['…'] : [])].join('\n') : '',
    remaining > 0 ? voice.say('extensions-more', { count: remaining }) : '',
  ];
  return {
    text: parts.filter(Boolean).join('\n\n'),
    more: remaining > 0 ? { ...intent, skip: skip + ROWS } : undefined,
  };
};

/** Few people want each extension in every agent, so being missing counts for less. */
function unevenness({ cells }: MatrixRow): number {
  const standings = new Set(cells.map(({ standing }) => standing));
  return standings.has('different') || standings.has('disabled') ? 2 : +standings.has('missing');
}

function describeRow(voice: Voice, { kind, name, project, cells }: MatrixRow): string {
  const lines = (['enabled', 'different', 'disabled', 'missing'] as const).flatMap((standing) => {
    const places = placesOf(cells.filter((cell) => cell.standing === standing));
    return places ? `    ${voice.say(`standing-${standing}`, { places })}` : [];
  });
  const heading = `- ${kind} ${snippet(name, 60)}${project ? ` · ${snippet(project, 24)}` : ''}`;
  return [heading, ...lines].join('\n');
}

function placesOf(cells: MatrixCell[]): string {
  const hosts = [...grouped(cells, ({ host }) => host)].map(
    ([host, each]) => `${host} (${each.map(({ agent }) => agent).join(', ')})`,
  );
  const others = hosts.length > HOSTS_NAMED ? [`+${hosts.length - HOSTS_NAMED}`] : [];
  return [...hosts.slice(0, HOSTS_NAMED), ...others].join(', ');
}
