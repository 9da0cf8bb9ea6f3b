import { adapters } from '../../registry.js';
import { aliasFlags } from './alias-flags.js';

function flagsOf(line: string, later: string[] = []) {
  const [command, ...args] = line.split(' ');
  const { launching } = adapters.find(({ name }) => name === command)!;
  const { kept, dropped } = aliasFlags(args, later, launching!);
  return [kept.join(' '), dropped.join(' ')];
}

it.each([
  ['claude --permission-mode plan --continue', '--permission-mode plan', '--continue'],
  ['claude --permission-mode=auto --model opus', '--model opus', '--permission-mode'],
  ['claude --verbose --unknown 5', '--verbose', '--unknown'],
  ['qodercli --permission-mode=plan --yolo -c', '--permission-mode=plan', '--yolo -c'],
  ['codex -s read-only -a never --no-daemon', '-s read-only', '-a --no-daemon'],
  ['codex -c sandbox_mode="danger-full-access" -c a=b', '-c a=b', '-c'],
  ['codex --config=sandbox_mode="read-only"', '--config=sandbox_mode="read-only"', ''],
  ['gemini --approval-mode plan -y -r latest', '--approval-mode plan', '-y -r'],
  ['opencode --agent plan --auto -c', '--agent plan', '--auto -c'],
  ['pi --tools read,grep --no-session', '--tools read,grep', '--no-session'],
])('keeps what confines in the alias `%s`, and names what it drops', (line, kept, dropped) => {
  expect(flagsOf(line)).toEqual([kept, dropped]);
});

it("gives way to the host's own setting, since Codex takes no flag twice", () => {
  expect(flagsOf('codex -s read-only', ['-s', 'workspace-write'])).toEqual(['', '-s']);
});
