import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { plainCommands } from './plain-commands.js';
import { assertIsRule, ruleFor, rulesCovering } from './rules.js';

const covers = (rules: string[], command: string): boolean =>
  rulesCovering({ kind: 'command', command }, rules).length > 0;

it.each([
  'npm test',
  'npm test -- --grep "a b" \'c; d\'',
  '"npm" te\'st\' src/*.ts',
  'npm test && git status',
  'npm test a |\n npm test b || npm test; git status;\n',
  'npm test HEAD~1 数据',
])('covers %j', (command) => {
  expect(covers(['npm test *', 'git status'], command)).toBe(true);
});

it.each([
  '',
  'npm',
  'npm tests',
  'npm "test x"',
  'npm te*',
  'np? test',
  './npm test',
  'git status --short',
  'git status *',
  'npm test; rm x',
  'npm test\nrm x',
  'npm test && rm x',
  'npm test | sh',
  'npm test &',
  'npm test & rm x',
  'npm test |& npm test',
  'npm test $(rm x)',
  'npm test "$(rm x)"',
  'npm test `rm x`',
  'npm test "`rm x`"',
  'npm test <(rm x)',
  'npm test =(rm x)',
  'npm test *(e:rm:)',
  'npm test $HOME',
  'npm test ${x:=y}',
  'npm test $((1))',
  "npm test $'\\x41'",
  'npm test ~/x',
  'npm test {a,b}',
  'npm test > x',
  'npm test 2>&1',
  'npm test < x',
  'npm test <<E\nx\nE',
  '> x npm test',
  'PATH=. npm test',
  'PATH=.; npm test',
  'cd .. && npm test',
  'sudo npm test',
  'time npm test',
  '! npm test',
  '(npm test)',
  '{ npm test; }',
  'npm() { rm x; }; npm test',
  'if npm test; then npm test; fi',
  'npm test # ; rm x',
  '#!/bin/sh\nnpm test',
  'npm test \\; rm x',
  'npm test \\\nrm x',
  'npm test "a',
  "npm test 'a\\' ; rm x ; \\''",
  'npm test )',
  'npm test &&',
  'npm test\rrm x',
  'npm test \u202ex',
  'npm\u00a0test',
  'npm test --script-shell=./x',
  'npm test --prefix ../other',
])('leaves %j to the person', (command) => {
  expect(covers(['npm test *', 'git status', 'cd ..'], command)).toBe(false);
});

it.each([
  "echo 'rm x' | sh",
  'echo x |\n xargs rm',
  'echo x|python3',
  'npm run env -- rm x',
  'npm run -s env rm x',
  'npm run build --prefi ../other',
  'npm run build --userc=x',
])('leaves %j to the person, though each part fits a rule', (command) => {
  expect(covers(['echo *', 'sh', 'xargs rm', 'python3', 'npm run *'], command)).toBe(false);
});

it('keeps edits, tools and commands apart', () => {
  expect(covers(['edits'], 'edits')).toBe(false);
  expect(rulesCovering({ kind: 'edits' }, ['npm test *', 'WebFetch'])).toEqual([]);
  expect(rulesCovering({ kind: 'tool', tool: 'WebFetch' }, ['edits', 'WebSearch'])).toEqual([]);
  expect(rulesCovering({ kind: 'tool', tool: 'WebFetch' }, ['WebFetch'])).toEqual(['WebFetch']);
});

it.each([
  ['npm version patch', 'npm version *'],
  ['npm run build -- --watch', 'npm run build *'],
  ['touch a && touch b', 'touch *'],
  ['git add . && git commit -m "a b"', 'git add *; git commit *'],
  ['git push origin main', 'git push origin main'],
  ['git -c a=b status', 'git -c a=b status'],
  ['pnpm add left-pad', 'pnpm add left-pad'],
  ['rm -rf build', 'rm -rf build'],
  ['sudo touch a', 'sudo touch a'],
  ["sh -c 'touch a'", "sh -c 'touch a'"],
  ['npx jest a', 'npx jest a'],
  ['find . -name a', 'find . -name a'],
  ['go test -exec x', 'go test -exec x'],
  ['make test', 'make test'],
  ['./gradlew build', './gradlew build'],
  ['docker build .', 'docker build .'],
  ['npm run env', 'npm run env'],
  ['npm run test', 'npm run test *'],
  ['npm test | tail -5', 'npm test *; tail -5'],
  ['npm test || rm log', 'npm test *; rm log'],
  ['echo ls | sh', undefined],
  ['ls old | xargs rm', undefined],
  ['echo a | tee notes', undefined],
  ['rm *', undefined],
  ['bash', undefined],
  ['edits', undefined],
  ['cd web && npm test', undefined],
  ['npm test > log', undefined],
])('offers for %j the rule %j', (command, rule) => {
  expect(ruleFor({ kind: 'command', command })).toBe(rule);
});

it.each(['edits', 'mcp__db__query', 'npm run *', 'python -m pytest *', 'npx jest *', 'sudo ls'])(
  'takes the rule %j',
  (rule) => expect(() => assertIsRule(rule)).not.toThrow(),
);

it.each([
  ...['sh', 'bash -c', '/usr/bin/env', 'sudo ls', 'xargs', 'node', 'python3 -m', 'npx', 'npx tsx']
    .concat(['find .', 'timeout 5', 'git', 'git -C x', 'npm exec', 'uv run', 'ls; sh'])
    .map((start) => [`${start} *`, /any command/] as const),
  ...['', '*', 'npm * x', 'npm test*', 'A=1 npm test', 'npm test > x'].map(
    (rule) => [rule, /A rule is/] as const,
  ),
  ['echo * | sh', /its input/],
  ['Bash', /all of Bash/],
  ['cd *', /later commands/],
])('refuses the rule %j', (rule, message) => {
  expect(() => assertIsRule(rule)).toThrow(message);
});

const PIECES = [
  [' ', ' ', ' a', 'b', '-c', '=', ':', '~', '^', '%', '!', '#', ',', '{', '}', '[', ']', 'é'],
  ['; p ', ' && p ', '\np ', ';', '&', '\n', '\t', '(', ')', '$', '$x', '`', '\\', "'", '"'],
  ["'a b'", '"a b"', "''", "'$x;'", '"\\n"', '"a\nb"', '"\'"', "'\"'", '" # "'],
].flat();
const lines = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 7 })
  .map((pieces) => `p ${pieces.join('')}`);

it('reads what it takes exactly as Bash does', () => {
  const taken = lines.filter(
    (line) => !!plainCommands(line)?.every(({ words }) => words[0] === 'p'),
  );
  // Only the function `p` can run, and it prints its arguments.
  const prelude = `PATH=/nonexistent; p() { printf '%s\\0' p "$@"; printf '\\1'; }\n`;
  fc.assert(
    fc.property(taken, (line) => {
      const printed = execFileSync('bash', ['--norc', '-c', prelude + line], { encoding: 'utf8' });
      const expected = plainCommands(line)!.map(({ words }) => `${words.join('\0')}\0\x01`);
      expect(printed).toBe(expected.join(''));
    }),
    { numRuns: 300 },
  );
});

it('offers only a rule that is valid, and that covers no added command', () => {
  const starts = fc.constantFrom('npm test', 'touch', 'git', 'sudo', 'rm *', 'npm run x');
  fc.assert(
    fc.property(starts, lines, fc.constantFrom(';', '&&', '|', '\n', '&'), (start, line, joint) => {
      const command = start + line.slice(1);
      const rule = ruleFor({ kind: 'command', command });
      if (!rule) return;
      assertIsRule(rule);
      expect(covers([rule], `${command} ${joint} reboot`)).toBe(false);
    }),
    { numRuns: 3000 },
  );
});
