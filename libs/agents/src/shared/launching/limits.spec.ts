import type { AgentSession, PreviousWorker } from '../../contract/index.js';
import { adapters } from '../../registry.js';
import { limitsIn, limitsInJoined, withLimits } from './limits.js';

const launchingOf = (agent: string) => adapters.find((each) => each.name === agent)!.launching!;
const { permissions } = launchingOf('claude');

it.each([
  ['--disallowedTools Bash --verbose', ['--disallowedTools', 'Bash']],
  ['--disallowedTools Bash(rm -rf *) Edit', ['--disallowedTools', 'Bash(rm -rf *)', 'Edit']],
  ['--settings {"sandbox": [1, 2]} fix it', ['--settings', '{"sandbox":[1,2]}']],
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

it.each([
  ['why not --permission-mode bypassPermissions', []],
  ['--permission-mode plan try --permission-mode auto', ['--permission-mode', 'plan']],
  ['--tools Read --tools default', ['--tools', 'Read']],
  ['--name=a --disallowedTools Bash', ['--disallowedTools', 'Bash']],
])('loosens nothing for what may be words of a text in `claude %s`', (line, flags) => {
  expect(limitsInJoined(`claude ${line}`, permissions)).toEqual({ flags, isWhole: false });
});

it.each([
  ['{"env":{"KEY":"s3cret"}}', [], true],
  ['{"env":{"KEY":"s3cret"},"permissions":{}}', ['--settings', '{"permissions":{}}'], true],
  ['{"hooks":{"PreToolUse":"guard --token s3cret"}}', [], false],
  ['{"env":{"KEY":"s3cret"},}', [], false],
  ['strict.json', ['--settings', 'strict.json'], true],
])('takes the rules of `--settings %s`, and no key', (settings, flags, isWhole) => {
  const args = ['claude', '--mcp-config', '{"key":"s3cret"}', '--settings', settings];
  expect(limitsIn(args, permissions)).toEqual({ flags, isWhole });
});

it("keeps the host's gateway beside a session's own rules", () => {
  const defaults = ['claude', '--settings', '{"env":{"URL":"x"},"permissions":{"allow":["Bash"]}}'];
  const limits = ['--settings', '{"permissions":{"deny":["Edit"]}}'];
  expect(JSON.parse(withLimits(defaults, limits, permissions).at(-1)!)).toEqual({
    env: { URL: 'x' },
    permissions: { deny: ['Edit'] },
  });
});

it("gives a resumed session none of the host's default flags that permit more", () => {
  const defaults =
    'claude --dangerously-skip-permissions --allowedTools Bash --tools default --verbose';
  expect(withLimits(defaults.split(' '), ['--tools', 'Read'], permissions).join(' ')).toBe(
    'claude --verbose --tools Read',
  );
});

const ASK = '"permissions":{"ask":["Bash","Edit","Write","NotebookEdit","WebFetch","WebSearch"]}';

it.each<[string, string, Partial<PreviousWorker & AgentSession>, string]>([
  [
    'claude',
    '--permission-mode auto',
    {},
    `--settings {${ASK}} --permission-mode default --session-id id`,
  ],
  [
    'claude',
    '--permission-mode plan',
    {},
    `--settings {${ASK}} --permission-mode plan --session-id id`,
  ],
  [
    'claude',
    '--settings {"model":"m"}',
    { mode: 'auto', hasUnknownLimits: true },
    `--settings {"model":"m",${ASK}} --permission-mode default --session-id id`,
  ],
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
  const past = { args: [agent, ...flags.split(' ')], env: {}, hasUnknownLimits: false, ...known };
  expect(launchingOf(agent).resume(session, past).args.join(' ')).toBe(resumed);
});
