import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';
import { LIBRARY_SOURCE } from '../scripts/setup.mjs';

/** A declaration can load its schemas on demand. The console never asks, so they are left out. */
const withoutSchemas = {
  name: 'without-schemas',
  enforce: 'pre',
  resolveDynamicImport(source, importer) {
    if (source === './schemas.js' && LIBRARY_SOURCE.test(importer)) return false;
  },
  generateBundle(_options, bundle) {
    for (const { fileName, moduleIds = [] } of Object.values(bundle))
      if (moduleIds.some((id) => id.includes('/node_modules/zod/')))
        this.error(`${fileName} holds zod. Keep what the console uses apart from the schemas.`);
  },
};

export default defineConfig({
  root: import.meta.dirname,
  plugins: [vue(), withoutSchemas],
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // libs/secrets imports it for masking, which the console never does, and it needs Node.
      external: [/^@secretlint\//],
      treeshake: {
        moduleSideEffects: [{ test: LIBRARY_SOURCE, sideEffects: false }],
        // This drops the declarations that the console does not use.
        manualPureFunctions: ['intent', 'endpoint', 'field', 'gives', 'optional', 'listOf'],
      },
    },
  },
});
