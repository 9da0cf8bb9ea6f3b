import { maskArguments, Withholding } from './withholding.js';

const server = (line: string) => {
  const [command, ...args] = line.split(' ').map((word) => word.replaceAll('␣', ' '));
  return { command, args };
};

it.each([
  ...[
    'npx -y db-mcp -p Winter2026!',
    'npx -y db-mcp -pWinter2026',
    'npx -y db-mcp -p 20262026',
    'db --dsn app:Winter2026@tcp(db)/app',
    'db --dsn=app/Winter2026@db',
    'uvx vault winter␣is␣coming',
    'uvx vault winter',
    'uvx vault winter=',
    'uvx vault /Winter2026',
    'uvx vault $Winter2026',
    'uvx --unheard-of vault winter',
    'python -v vault.py winter',
    'docker run -i --rm -e Winter2026 image',
    'docker run -i --rm image winter',
    'sh -c vault␣winter',
    'npx mcp-remote https://example.com/winter/sse',
    'db postgres://app:20262026/winter@db/app',
    'db --config {"login":"winter"}',
  ].map(server),
  { command: '/usr/bin/vault winter' },
  { command: ['vault', 'winter'] },
  { url: 'https://example.com', headers: ['X-Team: winter'] },
  { command: 'vault', args: [20262026] },
  { command: 'vault', unheardOf: { phrase: ['winter'] } },
  { url: 'https://winter@example.com/mcp' },
  { url: 'https://winter:@example.com/mcp' },
  { url: 'https://example.com/mcp?winter' },
  { url: 'https://example.com/mcp#winter' },
  { hooks: [{ type: 'command', command: "echo 'winter' | vault" }] },
  { hooks: [{ type: 'command', command: 'vault $(date) winter' }] },
  { hooks: [{ type: 'command', command: 'vault <<< winter' }] },
  { hooks: [{ type: 'command', command: 'vault <<END\nwinter\nEND' }] },
  { hooks: [{ type: 'command', command: 'curl -d done https://ntfy.example/winter' }] },
  { hooks: [{ type: 'http', url: 'https://example.com/winter' }] },
])('withholds what may be a secret in %j', (entry) => {
  expect(JSON.stringify(maskArguments(entry))).not.toMatch(/winter|2026/i);
});

it.each([
  ...[
    'npx -y @scope/pkg',
    'npx -y @modelcontextprotocol/server-filesystem@2025.8.21 /home/ann/work ~/notes .',
    'npx @playwright/mcp@latest --browser firefox --port=8931 --headless',
    'npx -y mcp-remote https://mcp.example.com/v1/sse --header Authorization:${AUTH}',
    'cmd /c npx -y pkg',
    'uvx x',
    'uvx --from git+https://github.com/ann/tool@main tool --transport stdio',
    'uv --directory /srv/tool run tool',
    'python3 -u -m tool.server',
    'node dist/index.js',
    '/Applications/Some␣App/bin/tool mcp serve',
    'docker run -i --rm image',
    'docker run -i --rm -e GITHUB_TOKEN -v ${HOME}/a:/a:ro --network=host ghcr.io/ann/tool:1.2 stdio',
    'db postgresql://app:${PASSWORD}@localhost:5432/shop',
  ].map(server),
  { type: 'http', url: 'https://example.com/api/mcp/?key=${KEY}', timeout: 30_000 },
  { command: 'jq -r .tool_input.file_path | xargs npx prettier --write' },
  { command: 'bash -c \'npm run lint\' >> "$HOME/lint.log" 2>&1' },
  { command: 'python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/check.py || exit 2' },
])('lets %j through', (entry) => {
  expect(maskArguments(entry)).toEqual(entry);
});

it('withholds the arguments of a hook that a switch names by its command', () => {
  expect(maskArguments('vault winter', ['hooksConfig', 'disabled', '0'])).toBe('vault •••');
});

it('keeps what the owner names, and no more', () => {
  const withholding = new Withholding(undefined, ['sales', 'Server=db;Password=winter']);
  expect(withholding.entry(server('db --name=sales winter Server=db;Password=${A}'))).toEqual(
    server('db --name=sales ••• Server=db;Password=${A}'),
  );
});
