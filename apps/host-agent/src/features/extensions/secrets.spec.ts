import { maskSecrets, lineWithSecret } from './secrets.js';

it.each([
  { env: { ANYTHING: 'hunter' } },
  { env: { PIN: 'x', NUMBER: 424242 } },
  { env: { A: '${A:-hunter}' } },
  { headers: { 'X-Team': 'hunter' } },
  { oauth: { clientSecret: 'hunter' } },
  { url: 'https://me:hunter@example.com/mcp' },
  { url: 'https://me:hun@hunter@example.com/mcp' },
  { url: 'https://example.com/mcp?a=1&code=hunter' },
  { url: 'https://example.com/s/hunter12AB34cd56EF78/mcp' },
  { args: ['--api-key', 'hunter two'] },
  { args: ['--password=two hunter'] },
  { args: ['-e', 'db=hunter'] },
  { args: ['--header', 'X-Team: hunter'] },
  { args: ['postgres://me:hunter@db/app'] },
  { args: ['Server=db;Password=hunter;'] },
  { args: ['--config', '{"apiKey":"hunter"}'] },
  { command: 'curl -H "Authorization: Bearer hunter" x' },
  { command: "curl -H 'X-Team: hunter' -u me:hunter x" },
  { command: 'curl -d "{\\"token\\":\\"hunter\\"}" x' },
  { command: 'TEAM="the hunter" notify --token hunter' },
  { command: 'curl https://hooks.example.com/T0/B0/hunter12AB34cd56EF78gh90' },
  { command: 'notify ghp_hunter1234567890' },
])('hides the secret in %j', (value) => {
  expect(JSON.stringify(maskSecrets(value))).not.toMatch(/hunter|424242/);
});

it.each([
  { env: { A: '${A}', B: '$B', C: '{env:C}', DEBUG: 'true' } },
  { headers: { Authorization: 'Bearer ${TOKEN}', Accept: 'application/json' } },
  { args: ['-y', '@modelcontextprotocol/server-filesystem@2025.8.21', '--max-tokens', '1000'] },
  { command: 'jq -r .tool_input.file_path | xargs npx prettier --write' },
  { command: 'curl -H "Authorization: Bearer $TOKEN" "https://example.com/?key=${KEY}"' },
  { command: 'FILE=$(jq -r .path); TOKEN="$(pass show x)" lint --token "$TOKEN" "$FILE"' },
  { command: 'python3 -u "$CLAUDE_PROJECT_DIR"/.claude/hooks/check.py' },
  { command: 'file=$1; OUT=$file; curl -H "X-File: $file" x' },
])('leaves %j as it is', (value) => {
  expect(maskSecrets(value)).toEqual(value);
});

it.each([
  ['PASSWORD="correcthorse"', 2],
  ['api_key: sk-ant-api03-Ab12Cd34Ef56Gh78', 2],
  ['-----BEGIN OPENSSH PRIVATE KEY-----', 2],
  ['export API_KEY=your-key-here-123', undefined],
  ['token = os.environ["TOKEN"]', undefined],
  ['client = Client(api_key=settings.api_key)', undefined],
])('judges the line %j of a skill', (line, found) => {
  expect(lineWithSecret(`# Title\n${line}\n`)).toBe(found);
});
