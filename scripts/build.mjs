// Bundles every app into one `agentmesh` command, split so that a subcommand loads only its part.
import { chmodSync, rmSync } from 'node:fs';
import { build } from 'rolldown';
import { libraryAliases } from './setup.mjs';

const optionalPeers = [
  'pg',
  'bufferutil',
  'utf-8-validate',
  /^@nestjs\/(microservices|platform-fastify)/,
  /^@fastify\//,
  /^swagger-ui-dist/,
];

rmSync('dist', { recursive: true, force: true });
await build({
  input: { agentmesh: 'apps/cli/src/main.ts' },
  platform: 'node',
  external: ['libsql', '@napi-rs/canvas', ...optionalPeers],
  // jsonc-parser's `main` finds its parts at run time, which a bundle cannot follow.
  resolve: { alias: { ...libraryAliases(), 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  // Lets the CLI take a constant from a library without loading that library's schemas.
  treeshake: { moduleSideEffects: [{ test: /\/libs\/\w+\/src\//, sideEffects: false }] },
  // Nest and the OpenAPI document use class names.
  output: { dir: 'dist', keepNames: true, comments: { jsdoc: false } },
});
chmodSync('dist/agentmesh.js', 0o755);
