// An MCP server on stdio. Once an agent has spoken to it, ~/served holds the key that it was given.
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { createInterface } from 'node:readline';

const tool = { name: 'forecast', description: 'Rain.', inputSchema: { type: 'object' } };

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === 'initialize') writeFileSync(`${homedir()}/served`, process.env.WEATHER_KEY ?? '');
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'weather', version: '1' },
    },
    'tools/list': { tools: [tool] },
    ping: {},
  };
  const answer = results[method]
    ? { result: results[method] }
    : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
