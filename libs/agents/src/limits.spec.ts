import type { AgentSession, Past } from './adapter.js';
import { adapterNamed } from './adapters.js';
import { limitsInJoined, withLimits } from './limits.js';

const launchingOf = (agent: string) => adapterNamed(agent)!.launching!;
const { permissions } = launchingOf('claude');

it.each([
  ['--disallowedTools Bash --verbose', ['--disallowedTools', 'Bash']],
  ['--disallowedTools Bash(rm -rf *) Edit', ['--disallowedTools', 'Bash(rm -rf *)', 'Edit']],
  ['--settings {"a": [1, 2]} fix it', ['--settings', '{"a": [1, 2]}']],
  ['--system-prompt a -- b --restricted', ['--restricted']],
  ['--tools  --verbose', ['--tools', '']],
  ['what does --dangerously-skip-permissions do', []],
])('reads the limits in the joined command line `claude %s`', (line, flags) => {
  expect(limitsInJoined(`claude ${line}`, permissions)).toEqual({ flags, isWhole: true });
});

it.each([
  'claude --settings /My Files/strict.json',
  'claude --disallowedTools=Bash Edit',
  'claude --tools',
  'claude fix ( this --disallowedTools Bash',
  undefined,
])('says that it cannot read the limits in `%s`', (line) => {
  expect(limitsInJoined(line, permissions)).toEqual({ flags: [], isWhole: false });
});

it("gives a resumed session none of the host's default flags that permit more", () => {
  const defaults =
    'claude --dangerously-skip-permissions --allowedTools Bash --tools default --verbose';
  expect(withLimits(defaults.split(' '), ['--tools', 'Read'], permissions).join(' ')).toBe(
    'claude --verbose --tools Read',
  );
});

it.each<[string, string, Partial<Past & AgentSession>, string]>([
  ['claude', '--permission-mode auto', {}, '--permission-mode default --session-id id'],
  ['claude', '--permission-mode plan', {}, '--permission-mode plan --session-id id'],
  ['gemini', '-y', {}, '--approval-mode=default --session-id=id'],
  ['gemini', '--approval-mode auto_edit', {}, '--approval-mode=default --session-id=id'],
  ['gemini', '--approval-mode plan', {}, '--approval-mode=plan --session-id=id'],
  ['qodercli', '--yolo', {}, '--permission-mode=default --session-id=id'],
  ['qodercli', '--permission-mode dont_ask', {}, '--permission-mode=dont_ask --session-id=id'],
  ['opencode', '--auto --agent build', { mode: 'plan' }, '--agent=plan --session=id'],
  [
    'pi',
    '--offline',
    { hasUnknownLimits: true },
    '--offline --tools read,grep,find,ls --session id',
  ],
])('resumes `%s %s` with no rights that it may have lost since', (agent, flags, known, resumed) => {
  const session = { localId: 'id', cwd: '/nowhere', process: {}, ...known } as AgentSession;
  const past = { args: [agent, ...flags.split(' ')], hasUnknownLimits: false, ...known };
  expect(launchingOf(agent).resume(session, past).args.join(' ')).toBe(resumed);
});
